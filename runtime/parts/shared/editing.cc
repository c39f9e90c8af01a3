// Changes to a graph after it was built.
#include "parts/shared/context.h"

namespace tftrim {

Status MakeIntArray(TfLiteInterpreter& interpreter, Span<const int> values,
                    TfLiteIntArray*& array) {
  TfLiteIntArray* made;
  TFTRIM_TRY(interpreter.Allocate(reinterpret_cast<int*&>(made), values.size + size_t{1}));
  for (const int value : values) made->data[made->size++] = value;
  array = made;
  return kTfLiteOk;
}

Status MakeText(TfLiteInterpreter& interpreter, const char* text, const char*& copy) {
  const size_t length = text ? strlen(text) : 0;
  char* made;
  TFTRIM_TRY(interpreter.Allocate(made, length + 1));
  if (length) memcpy(made, text, length);
  copy = made;
  return kTfLiteOk;
}

Status AppendNode(Subgraph& graph, NodeState*& node) {
  Span<NodeState*>& nodes = graph.nodes;
  if (nodes.size >= graph.node_capacity) {
    NodeState** larger;
    TFTRIM_TRY(graph.interpreter->Allocate(larger, 2 * nodes.size + 4));
    memcpy(larger, nodes.data, nodes.size * sizeof(NodeState*));
    nodes.data = larger;
    graph.node_capacity = 2 * nodes.size + 4;
  }
  TFTRIM_TRY(graph.interpreter->Allocate(node, 1));
  node->context = &graph.context;
  node->index = nodes.size;
  nodes[nodes.size++] = node;
  return kTfLiteOk;
}

void Unplan(Subgraph& graph) {
  graph.is_allocated = false;
  for (NodeState* node : graph.nodes) {
    if (!node->kernel) continue;
    for (const int index : Elements(node->outputs)) {
      Tensor& output = graph.tensor(index);
      graph.SetStorage(output, output.type == kTfLiteString ? kTfLiteDynamic : kTfLiteArenaRw);
      output.allocation = nullptr;
      graph.tensor_states[index].is_late = false;
    }
    // What a kernel derived from folded constants goes with them, as do its packed weights.
    if (node->kernel->traits & kStateful) continue;
    node->prepared_memory.Release(graph.allocator());
    node->lasting_memory.Release(graph.allocator());
    memset(node->user_data, 0, node->kernel->state_bytes);
  }
}

}  // namespace tftrim
