#include "kernels/support/state/callee.h"

#include "core/interpreter.h"
#include "core/model_limits.h"
#include "kernels/support/movement/tensor_copy.h"

namespace tftrim {

Status Callee::Bind(const Node& node, int subgraph_index, Span<const int> arguments,
                    int result_count) {
  const Span<Subgraph> subgraphs = node.subgraph().interpreter->subgraphs;
  TFTRIM_REQUIRE(node, subgraphs.has(subgraph_index), "there is no subgraph %d", subgraph_index);
  graph_ = &subgraphs[subgraph_index];
  TFTRIM_REQUIRE(
      node, graph_->inputs->size == arguments.size && graph_->outputs->size == result_count,
      "subgraph %d needs %d inputs and %d outputs", subgraph_index, arguments.size, result_count);
  for (int i = 0; i < arguments.size; ++i) {
    const TfLiteType type = node.tensor(arguments[i]).type;
    TFTRIM_REQUIRE(node, graph_->input(i).type == type, "input %d of subgraph %d must be %s", i,
                   subgraph_index, TypeName(type));
  }
  return kTfLiteOk;
}

Status Callee::Plan(const Node& node, Span<const int> arguments) {
  TFTRIM_TRY(Enter(node));
  Status status = kTfLiteOk;
  for (int i = 0; i < arguments.size && !status; ++i) {
    status = graph_->ResizeInput(graph_->inputs->data[i], node.tensor(arguments[i]).shape());
  }
  return Leave(status ? status : graph_->AllocateTensors());
}

Status Callee::LoosenInput(int index) {
  if (is_input_late(index)) return kTfLiteOk;
  const int input = graph_->inputs->data[index];
  graph_->is_allocated = false;
  graph_->MakeLate(input);
  return graph_->Resize(input, graph_->tensor(input).shape());
}

Status Callee::Run(const Node& node, Span<const int> arguments, const bool* unchanged) {
  if (graph_->caller != &node) unchanged = nullptr;
  TFTRIM_TRY(Enter(node));
  return Leave(LoadAndInvoke(node, arguments, unchanged));
}

bool Callee::is_result_shaped_like(int index, const Tensor& tensor) const {
  const bool is_late = graph_->tensor_states[graph_->outputs->data[index]].is_late;
  return !is_late && !graph_->unfit && SameDims(result(index), tensor);
}

Status Callee::Enter(const Node& node) {
  const Subgraph* outer = &node.subgraph();
  for (int depth = 1;; ++depth, outer = &outer->caller->subgraph()) {
    TFTRIM_REQUIRE(node, outer != graph_, "subgraph %d may not call itself", graph_->index());
    TFTRIM_REQUIRE(node, depth <= kMaxNesting, "subgraphs may nest only %d deep", kMaxNesting);
    if (!outer->is_called) break;
  }
  graph_->caller = &node;
  graph_->is_called = true;
  return kTfLiteOk;
}

Status Callee::Leave(Status status) {
  graph_->is_called = false;
  return status;
}

Status Callee::LoadAndInvoke(const Node& node, Span<const int> arguments, const bool* unchanged) {
  for (int i = 0; i < arguments.size; ++i) {
    // Readers are counted by planning. A loop's condition ignores most of its inputs.
    if (graph_->is_allocated && input_state(i).readers == 0) continue;
    if (!SameDims(node.tensor(arguments[i]), graph_->input(i))) TFTRIM_TRY(LoosenInput(i));
  }
  // A new plan moves the inputs.
  if (!graph_->is_allocated) unchanged = nullptr;
  TFTRIM_TRY(graph_->AllocateTensors());
  for (int i = 0; i < arguments.size; ++i) {
    if (input_state(i).readers == 0 || (unchanged && unchanged[i])) continue;
    TFTRIM_TRY(CopyTensor(node, node.tensor(arguments[i]), *graph_, graph_->inputs->data[i]));
  }
  return graph_->Invoke();
}

}  // namespace tftrim
