// Builds an interpreter's subgraphs from its verified model.
#pragma once

#include "core/interpreter.h"
#include "core/resolver.h"

namespace tftrim {

// After a failure the interpreter can still be destroyed.
Status BuildSubgraphs(TfLiteInterpreter& interpreter);

// The planner relies on every tensor being written once, before it is read. Call it in order.
Status CheckDataFlow(Node& node);

// Gives a node the app's op for its registration, or else the runtime's kernel.
inline Status BindNode(NodeState& node) {
  const auto bind = node.subgraph().interpreter->options.bind_node;
  return bind ? bind(node) : BindKernel(node);
}

// The subgraph's inputs must be known.
Status BuildTensor(Subgraph& graph, int index, const schema::Model& model,
                   const schema::Tensor& stored);

// Copies a list from the model, where it may be unaligned or of another width.
template <class T>
Status CopyIntArray(TfLiteInterpreter& interpreter, flat::ScalarVector<T> values,
                    TfLiteIntArray*& array) {
  TFTRIM_TRY(interpreter.Allocate(reinterpret_cast<int*&>(array), values.size + size_t{1}));
  array->size = values.size;
  for (int i = 0; i < values.size; ++i) array->data[i] = static_cast<int>(values[i]);
  return kTfLiteOk;
}

}  // namespace tftrim
