#include "core/fusion.h"

#include "core/interpreter.h"
#include "core/resolver.h"

namespace tftrim {

void ResetFusion(Subgraph& graph) {
  TensorState* states = graph.tensor_states;
  for (int i = 0; i < graph.tensors().size; ++i) {
    states[i].writer = nullptr;
    states[i].readers = 0;
    states[i].is_output = states[i].is_elided = false;
  }
  for (const int output : Elements(graph.outputs)) {
    ++states[output].readers;
    states[output].is_output = true;
  }
  for (Node* node : graph.order) {
    node->performer = node;
    node->absorbed = nullptr;
    for (const int input : Elements(node->inputs)) {
      if (input != kTfLiteOptionalTensor) ++states[input].readers;
    }
    for (const int output : Elements(node->outputs)) states[output].writer = node;
  }
}

Node* FusableWriter(const Node& node, int input) {
  const Subgraph& graph = node.subgraph();
  if (graph.is_observed() || node.schedule != Schedule::kPlanned || !node.optional_input(input)) {
    return nullptr;
  }
  const TensorState& state = graph.tensor_states[node.inputs->data[input]];
  Node* writer = state.readers == 1 ? state.writer : nullptr;
  if (!writer || writer->schedule != Schedule::kPlanned || writer->output_count() != 1)
    return nullptr;
  if ((node.kernel->traits | writer->kernel->traits) & kForeign) return nullptr;
  // Its work moves later, by when a variable may have changed.
  for (int i = 0; i < writer->input_count(); ++i) {
    if (writer->variable_input(i)) return nullptr;
  }
  return writer;
}

void AbsorbWriter(Node& node, Node& writer) {
  node.absorbed = &writer;
  writer.schedule = Schedule::kAbsorbed;
  node.subgraph().tensor_states[writer.outputs->data[0]].is_elided = true;
}

void OfferToWriters(Node& node) {
  for (int input = 0; input < node.input_count() && !node.absorbed; ++input) {
    Node* writer = FusableWriter(node, input);
    if (!writer) continue;
    Node& performer = *writer->performer;
    if (performer.kernel->absorb && performer.kernel->absorb(performer, node, input)) {
      node.performer = &performer;
      AbsorbWriter(node, *writer);
    }
  }
}

}  // namespace tftrim
