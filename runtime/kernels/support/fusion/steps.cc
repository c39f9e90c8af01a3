#include "kernels/support/fusion/steps.h"

namespace tftrim {
namespace {

bool IsOwnAndPlanned(const NodeState& node) {
  return node.step.schedule == Schedule::kPlanned && !(node.kernel->traits & kStateful) &&
         node.output_count() == 1;
}

// It goes only as deep as the pattern was long, since the tensors before that are read again.
void StopReading(const Subgraph& graph, const TfLiteIntArray* inputs) {
  for (const int input : Elements(inputs)) {
    if (input == kTfLiteOptionalTensor) continue;
    TensorState& state = graph.tensor_states[input];
    if (--state.readers > 0 || !state.writer || !IsOwnAndPlanned(*state.writer)) continue;
    state.writer->step.schedule = Schedule::kAbsorbed;
    StopReading(graph, state.writer->step.inputs);
  }
}

}  // namespace

NodeState* MovableWriter(const Subgraph& graph, int tensor) {
  if (tensor == kTfLiteOptionalTensor || graph.is_observed()) return nullptr;
  NodeState* writer = graph.tensor_states[tensor].writer;
  if (!writer || !IsOwnAndPlanned(*writer)) return nullptr;
  // By a later step a variable may have changed.
  for (const int input : Elements(writer->step.inputs)) {
    if (input != kTfLiteOptionalTensor && graph.tensor(input).is_variable) return nullptr;
  }
  return writer;
}

NodeState* FusableReader(const Node& writer) {
  const Subgraph& graph = writer.subgraph();
  const int result = writer.outputs->data[0];
  const TensorState& state = graph.tensor_states[result];
  if (!FusableWriter(graph, result) || state.is_output) return nullptr;
  // The last to read it may have been fused since, and left it to another.
  NodeState& reader = *state.last_reader;
  const bool is_free = reader.step.performer == &reader && reader.step.inputs == reader.inputs;
  return is_free && IsOwnAndPlanned(reader) ? &reader : nullptr;
}

Status Redirect(NodeState& node, NodeState& performer, Span<const int> inputs,
                uint32_t overwritable) {
  const Subgraph& graph = node.subgraph();
  int* list;
  TFTRIM_TRY(node.Allocate(list, inputs.size + size_t{1}));
  for (const int input : inputs) {
    list[++list[0]] = input;
    if (input != kTfLiteOptionalTensor) ++graph.tensor_states[input].readers;
  }
  StopReading(graph, node.step.inputs);
  node.step = {Schedule::kPlanned, overwritable, &performer,
               reinterpret_cast<const TfLiteIntArray*>(list)};
  return kTfLiteOk;
}

}  // namespace tftrim
