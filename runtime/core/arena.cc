#include "core/arena.h"

namespace tftrim {
namespace {

constexpr int kPlacedBySize = 256;
constexpr int kForever = INT32_MAX;

struct Block {
  void** user;  // where its address goes
  size_t bytes;
  size_t offset;
  int first_use;
  int last_use;
  bool is_placed;
  Block* next;  // among the placed blocks, by offset
};

class Planner {
 public:
  Planner(Block* blocks, Block** by_tensor) : blocks_(blocks), by_tensor_(by_tensor) {}

  void CollectBlocks(Subgraph& graph) {
    for (int i = 0; i < graph.tensors().size; ++i) {
      if (graph.tensor(i).is_variable) Use(graph, i, 0, kForever);
    }
    for (const int input : Elements(graph.inputs)) Use(graph, input, 0, kForever);
    for (int time = 0; time < graph.nodes.size; ++time) {
      Node& node = graph.nodes[time];
      if (node.schedule == Schedule::kFolded) continue;
      for (const int input : Elements(node.inputs)) Use(graph, input, time, time);
      for (const int output : Elements(node.outputs)) Use(graph, output, time, time);
      if (node.schedule == Schedule::kPlanned) {
        Add(reinterpret_cast<void**>(&node.scratch_data), node.scratch_bytes, time)->last_use =
            time;
      }
    }
    for (const int output : Elements(graph.outputs)) Use(graph, output, graph.nodes.size, kForever);
  }

  // Returns the arena's size.
  size_t PlaceBlocks() {
    for (int round = 0; round < kPlacedBySize; ++round) {
      Block* largest = nullptr;
      for (Block& block : blocks()) {
        if (!block.is_placed && (!largest || block.bytes > largest->bytes)) largest = &block;
      }
      if (!largest) break;
      Place(*largest, 0);
    }
    for (Block& block : blocks()) {
      if (!block.is_placed) Place(block, block.first_use);
    }
    return size_;
  }

  void AssignAddresses(uint8_t* arena) const {
    for (const Block& block : blocks()) {
      *block.user = arena + block.offset;
      // The caller can read these before anything writes them.
      if (block.last_use == kForever) memset(*block.user, 0, block.bytes);
    }
  }

 private:
  Span<Block> blocks() const { return {blocks_, count_}; }

  Block* Add(void** user, size_t bytes, int first_use) {
    Block& block = blocks_[count_++];
    block.user = user;
    block.bytes = SizeSum(bytes, -bytes % kAlignment);
    block.first_use = first_use;
    block.is_placed = bytes == 0;
    return &block;
  }

  void Use(Subgraph& graph, int index, int from, int until) {
    if (index == kTfLiteOptionalTensor || !LiesInArena(graph.tensor(index))) return;
    Block*& block = by_tensor_[index];
    if (!block) block = Add(&graph.tensor(index).data.data, graph.tensor(index).bytes, from);
    block->last_use = Max(block->last_use, until);
  }

  // Blocks that die before `now` can meet no later one, and are dropped on the way.
  void Place(Block& block, int now) {
    for (Block** link = &placed_; Block* other = *link;) {
      if (other->last_use < now) {
        *link = other->next;
        continue;
      }
      if (other->first_use <= block.last_use && block.first_use <= other->last_use) {
        if (SizeSum(block.offset, block.bytes) <= other->offset) break;
        block.offset = Max(block.offset, SizeSum(other->offset, other->bytes));
      }
      link = &other->next;
    }
    Block** link = &placed_;
    while (*link && (*link)->offset < block.offset) link = &(*link)->next;
    block.next = *link;
    *link = &block;
    block.is_placed = true;
    size_ = Max(size_, SizeSum(block.offset, block.bytes));
  }

  Block* blocks_;
  Block** by_tensor_;
  int count_ = 0;
  Block* placed_ = nullptr;
  size_t size_ = 0;
};

bool Reserve(Subgraph& graph, size_t bytes) {
  if (graph.arena && bytes <= graph.arena_bytes) return true;
  graph.arena_memory.Release(graph.allocator());
  graph.arena = static_cast<uint8_t*>(graph.arena_memory.Allocate(graph.allocator(), bytes));
  graph.arena_bytes = bytes;
  return graph.arena != nullptr;
}

}  // namespace

Status PlanArena(Subgraph& graph) {
  const Allocator& allocator = graph.allocator();
  const size_t tensors = graph.tensors().size;
  Pool working{};
  void* blocks =
      working.AllocateZeroed(allocator, SizeProduct(tensors + graph.nodes.size, sizeof(Block)));
  void* by_tensor = working.AllocateZeroed(allocator, SizeProduct(tensors, sizeof(Block*)));
  bool planned = false;
  if (blocks && by_tensor) {
    Planner planner(static_cast<Block*>(blocks), static_cast<Block**>(by_tensor));
    planner.CollectBlocks(graph);
    planned = Reserve(graph, planner.PlaceBlocks());
    if (planned) planner.AssignAddresses(graph.arena);
  }
  working.Release(allocator);
  return planned ? kTfLiteOk : graph.errors().FailOutOfMemory();
}

}  // namespace tftrim
