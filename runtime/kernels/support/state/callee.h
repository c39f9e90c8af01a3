// A subgraph that a control flow node runs.
//
// It is planned for the shapes of the node's inputs. An input that is then given another shape, by
// a later iteration or another node, becomes late for good. So the subgraph is planned again once,
// not at each change, and the nodes that do not depend on that input stay planned.
#pragma once

#include "core/subgraph.h"

namespace tftrim {

class Callee {
 public:
  // Finds the subgraph, and checks the types of its inputs against `arguments`, which are tensors
  // of the node's graph, and the number of its outputs.
  Status Bind(const Node& node, int subgraph_index, Span<const int> arguments, int result_count);
  // Plans it for the arguments' shapes.
  Status Plan(const Node& node, Span<const int> arguments);
  // Has the next plan allow for any shape of an input.
  Status LoosenInput(int index);
  // `unchanged` is null, or marks the arguments that are the same as in this node's last run.
  Status Run(const Node& node, Span<const int> arguments, const bool* unchanged = nullptr);

  const Tensor& result(int index) const { return graph_->output(index); }
  bool is_input_late(int index) const { return input_state(index).is_late; }
  // Whether the plan fixes a result's shape, and to that of `tensor`.
  bool is_result_shaped_like(int index, const Tensor& tensor) const;
  // Whether a result is the input at the same position.
  bool passes_through(int index) const {
    return graph_->outputs->data[index] == graph_->inputs->data[index];
  }

 private:
  const TensorState& input_state(int index) const {
    return graph_->tensor_states[graph_->inputs->data[index]];
  }
  Status Enter(const Node& node);
  Status Leave(Status status);
  Status LoadAndInvoke(const Node& node, Span<const int> arguments, const bool* unchanged);

  Subgraph* graph_;
};

}  // namespace tftrim
