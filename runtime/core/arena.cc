#include "core/arena.h"

#include "core/guards.h"
#include "core/resolver.h"

namespace tftrim {
namespace {

constexpr int kPlacedBySize = 256;
constexpr int kLongestSearch = 1024;
constexpr int kForever = INT32_MAX;

struct Block {
  uint8_t** scratch;  // where its address goes, unless tensors use it
  size_t bytes;
  size_t offset;
  int first_use;
  int last_use;
  int unread;  // reads of its tensors that are still to come
  bool is_placed;
  Block* next;  // among the placed blocks, by offset
};

class Planner {
 public:
  Planner(Subgraph& graph, Block* blocks, Block** by_tensor)
      : graph_(graph), blocks_(blocks), by_tensor_(by_tensor) {}

  void CollectBlocks() {
    for (int i = 0; i < graph_.tensors().size; ++i) {
      if (graph_.tensor(i).is_variable) Use(i, 0, kForever);
    }
    for (const int input : Elements(graph_.inputs)) Use(input, 0, kForever);
    for (int time = 0; time < graph_.order.size; ++time) {
      if (graph_.order[time]->step.runs()) CollectStep(*graph_.order[time], time);
    }
    for (const int output : Elements(graph_.outputs)) Use(output, graph_.order.size, kForever);
  }

  // Returns the arena's size.
  size_t PlaceBlocks() {
    if constexpr (kGuardBytes != 0) return PlaceApart();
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
    Forbid(graph_.allocator(), arena, size_);
    for (int i = 0; i < graph_.tensors().size; ++i) {
      if (by_tensor_[i]) graph_.tensor(i).data.data = arena + by_tensor_[i]->offset;
    }
    for (const Block& block : blocks()) {
      Permit(arena + block.offset, block.bytes);
      if (block.scratch) *block.scratch = arena + block.offset;
      // The caller can read these before anything writes them.
      if (block.last_use == kForever) memset(arena + block.offset, 0, block.bytes);
    }
  }

 private:
  Span<Block> blocks() const { return {blocks_, count_}; }

  // An input that the step also reads in another role still counts as unread when it is considered
  // for overwriting.
  void CollectStep(const NodeState& node, int time) {
    const Step& step = node.step;
    Read(step, step.overwritable, time);
    if (step.schedule == Schedule::kPlanned) {
      if (node.output_count() == 1) ShareAnInput(step, node.outputs->data[0]);
      Add(step.performer->scratch_bytes, time).scratch = &step.performer->scratch_data;
      for (const int output : Elements(node.outputs)) Use(output, time, time);
    }
    Read(step, ~step.overwritable, time);
  }

  void Read(const Step& step, uint32_t positions, int time) {
    for (int i = 0; i < step.inputs->size; ++i) {
      if (!(positions >> Min(i, 31) & 1)) continue;
      if (Block* block = Use(step.inputs->data[i], time, time)) --block->unread;
    }
  }

  void ShareAnInput(const Step& step, int output) {
    const Tensor& result = graph_.tensor(output);
    const TensorState& state = graph_.tensor_states[output];
    if (graph_.is_observed() || !LiesInArena(result)) return;
    for (int i = 0; i < step.inputs->size && !by_tensor_[output]; ++i) {
      const int index = step.inputs->data[i];
      Block* block = index == kTfLiteOptionalTensor ? nullptr : by_tensor_[index];
      if (!block) continue;
      const Tensor& input = graph_.tensor(index);
      if (input.bytes != result.bytes || input.is_variable) continue;
      const bool is_kept = block->last_use == kForever;
      const bool overwrites = step.overwritable >> Min(i, 31) & 1 && !is_kept &&
                              block->unread == 0 && input.count() == result.count();
      // The caller expects its inputs and outputs to be apart.
      const bool aliases =
          step.performer->kernel->traits & kCopiesInput && i == 0 && !(is_kept && state.is_output);
      if (overwrites || aliases) {
        by_tensor_[output] = block;
        block->unread += state.readers;
      }
    }
  }

  Block& Add(size_t bytes, int time) {
    Block& block = blocks_[count_++];
    block.bytes = kGuardBytes ? bytes : SizeSum(bytes, -bytes % kAlignment);
    block.first_use = block.last_use = time;
    block.is_placed = bytes == 0;
    return block;
  }

  // Null for a tensor that needs no place in the arena.
  Block* Use(int index, int from, int until) {
    if (index == kTfLiteOptionalTensor) return nullptr;
    const TensorState& state = graph_.tensor_states[index];
    if (!LiesInArena(graph_.tensor(index))) return nullptr;
    Block*& block = by_tensor_[index];
    if (!block) {
      block = &Add(graph_.tensor(index).bytes, from);
      block->unread = state.readers;
    }
    block->last_use = state.is_output ? kForever : Max(block->last_use, until);
    return block;
  }

  size_t PlaceApart() {
    for (Block& block : blocks()) {
      block.offset = size_;
      size_ = SizeSum(SizeSum(size_, block.bytes), -block.bytes % kAlignment + kGuardBytes);
    }
    return size_;
  }

  // Blocks that die before `now` can meet no later one, and are dropped on the way.
  void Place(Block& block, int now) {
    block.offset = floor_;
    int searched = 0;
    for (Block** link = &placed_; Block* other = *link;) {
      if (other->last_use < now) {
        *link = other->next;
        continue;
      }
      if (++searched > kLongestSearch) {
        block.offset = floor_ = size_;
        placed_ = nullptr;
        break;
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

  Subgraph& graph_;
  Block* blocks_;
  Block** by_tensor_;
  int count_ = 0;
  Block* placed_ = nullptr;
  size_t floor_ = 0;  // blocks below it are no longer listed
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
      working.AllocateZeroed(allocator, SizeProduct(tensors + graph.order.size, sizeof(Block)));
  void* by_tensor = working.AllocateZeroed(allocator, SizeProduct(tensors, sizeof(Block*)));
  bool planned = false;
  if (blocks && by_tensor) {
    Planner planner(graph, static_cast<Block*>(blocks), static_cast<Block**>(by_tensor));
    planner.CollectBlocks();
    planned = Reserve(graph, planner.PlaceBlocks());
    if (planned) planner.AssignAddresses(graph.arena);
  }
  working.Release(allocator);
  return planned ? kTfLiteOk : graph.errors().FailOutOfMemory();
}

}  // namespace tftrim
