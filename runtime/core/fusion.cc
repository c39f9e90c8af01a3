#include "core/fusion.h"

#include "core/resolver.h"

namespace tftrim {

void ResetSteps(Subgraph& graph) {
  TensorState* states = graph.tensor_states;
  for (int i = 0; i < graph.tensors().size; ++i) {
    states[i].writer = nullptr;
    states[i].readers = 0;
    states[i].is_output = false;
  }
  for (const int output : Elements(graph.outputs)) {
    ++states[output].readers;
    states[output].is_output = true;
  }
  for (NodeState* node : graph.order) {
    const int traits = node->kernel->traits;
    node->step.overwritable = traits & kElementwise ? ~0u : (traits & kUpdatesInput) != 0;
    node->step.performer = node;
    node->step.inputs = node->inputs;
    for (const int input : Elements(node->inputs)) {
      if (input == kTfLiteOptionalTensor) continue;
      ++states[input].readers;
      states[input].last_reader = node;
    }
    for (const int output : Elements(node->outputs)) states[output].writer = node;
  }
}

Status Fuse(Subgraph& graph) {
  if (graph.is_observed() || graph.unfit) return kTfLiteOk;
  for (const KernelLink* link = FirstKernelLink();; link = link->next) {
    if (link && link->kernel.builtin_code != kPatternCode) continue;
    // From the back, so that a pattern meets its longest form first.
    for (int i = graph.order.size; i-- > 0;) {
      NodeState& node = *graph.order[i];
      const auto fuse = (link ? &link->kernel : node.kernel)->fuse;
      const bool is_free = node.step.schedule == Schedule::kPlanned && node.step.performer == &node;
      if (fuse && is_free) TFTRIM_TRY(fuse(node));
    }
    if (!link) return kTfLiteOk;
  }
}

}  // namespace tftrim
