#include "parts/delegates/partition.h"

namespace tftrim {
namespace {

constexpr int kPending = -1;

bool HasSideEffect(const Node& node) {
  bool has_effect = node.might_have_side_effect;
  for (int i = 0; i < node.input_count(); ++i) has_effect |= node.variable_input(i) != nullptr;
  return has_effect;
}

class Partitioner {
 public:
  explicit Partitioner(Subgraph& graph) : graph_(graph), interpreter_(*graph.interpreter) {}
  ~Partitioner() { working_.Release(graph_.allocator()); }

  Status Run(const TfLiteIntArray* claimed, Partitions& result) {
    TFTRIM_TRY(Start(claimed));
    TFTRIM_TRY(interpreter_.Allocate(result.order.data, graph_.order.size));
    TFTRIM_TRY(interpreter_.Allocate(result.delegated.data, claimed->size));
    // The first node that is left is always ready, so each run makes progress.
    int run = 1;
    for (const Node* first : graph_.order) {
      if (nodes_[first->index].run != kPending) continue;
      const bool is_claimed = nodes_[first->index].is_claimed;
      Collect(run, is_claimed);
      if (is_claimed) {
        result.order[result.order.size++] = nullptr;
        TFTRIM_TRY(Describe(run, result.delegated[result.delegated.size++]));
      } else {
        for (const int index : Members(run))
          result.order[result.order.size++] = graph_.nodes[index];
      }
      ++run;
    }
    return kTfLiteOk;
  }

 private:
  struct NodeMark {
    int run;  // 0 for a node that an earlier delegate replaced
    bool is_claimed;
  };

  struct TensorMark {
    int written_in;  // 0 if no node writes it
    int listed_in;
  };

  template <class T>
  bool Allocate(T*& memory, int count) {
    memory =
        static_cast<T*>(working_.AllocateZeroed(graph_.allocator(), SizeProduct(count, sizeof(T))));
    return memory != nullptr;
  }

  Status Start(const TfLiteIntArray* claimed) {
    const int nodes = graph_.nodes.size;
    const int tensors = graph_.tensors().size;
    if (!Allocate(nodes_, nodes) || !Allocate(tensors_, tensors) ||
        !Allocate(list_, Max(nodes, tensors))) {
      return graph_.errors().FailOutOfMemory();
    }
    for (const Node* node : graph_.order) {
      nodes_[node->index].run = kPending;
      for (const int output : Elements(node->outputs)) tensors_[output].written_in = kPending;
    }
    if (!claimed || claimed->size < 0)
      return graph_.errors().Fail("A delegate gave no list of nodes.");
    for (const int index : Elements(claimed)) {
      if (!graph_.nodes.has(index) || nodes_[index].run != kPending) {
        return graph_.errors().Fail("A delegate claimed node %d, which is not in the plan.", index);
      }
      nodes_[index].is_claimed = true;
    }
    return kTfLiteOk;
  }

  void Collect(int run, bool is_claimed) {
    bool effect_waits = false;
    for (const Node* node : graph_.order) {
      NodeMark& mark = nodes_[node->index];
      if (mark.run != kPending) continue;
      const bool has_effect = HasSideEffect(*node);
      bool joins = mark.is_claimed == is_claimed && !(has_effect && effect_waits);
      for (const int input : Elements(node->inputs)) {
        joins &= input == kTfLiteOptionalTensor || tensors_[input].written_in != kPending;
      }
      effect_waits |= has_effect && !joins;
      if (!joins) continue;
      mark.run = run;
      for (const int output : Elements(node->outputs)) tensors_[output].written_in = run;
    }
  }

  Span<const int> Members(int run) {
    int count = 0;
    for (const Node* node : graph_.order) {
      if (nodes_[node->index].run == run) list_[count++] = node->index;
    }
    return {list_, count};
  }

  // Marks those of `indices` that were, or were not, written inside the run.
  void Mark(const TfLiteIntArray* indices, int run, bool inside) {
    for (const int index : Elements(indices)) {
      if (index != kTfLiteOptionalTensor && (tensors_[index].written_in == run) == inside)
        tensors_[index].listed_in = run;
    }
  }

  Span<const int> Marked(int run, bool inside) {
    int count = 0;
    for (int i = 0; i < graph_.tensors().size; ++i) {
      if (tensors_[i].listed_in == run && (tensors_[i].written_in == run) == inside)
        list_[count++] = i;
    }
    return {list_, count};
  }

  Status Describe(int run, TfLiteDelegateParams& params) {
    for (const Node* node : graph_.order) Mark(node->inputs, run, nodes_[node->index].run != run);
    Mark(graph_.outputs, run, true);
    TFTRIM_TRY(MakeIntArray(interpreter_, Members(run), params.nodes_to_replace));
    TFTRIM_TRY(MakeIntArray(interpreter_, Marked(run, false), params.input_tensors));
    return MakeIntArray(interpreter_, Marked(run, true), params.output_tensors);
  }

  Subgraph& graph_;
  TfLiteInterpreter& interpreter_;
  Pool working_{};
  NodeMark* nodes_;
  TensorMark* tensors_;
  int* list_;
};

}  // namespace

Status Partition(Subgraph& graph, const TfLiteIntArray* claimed, Partitions& result) {
  result = {};
  return Partitioner(graph).Run(claimed, result);
}

}  // namespace tftrim
