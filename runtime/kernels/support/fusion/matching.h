// Questions that patterns ask about the nodes before one.
#pragma once

#include "kernels/support/fusion/steps.h"
#include "tensorflow/lite/builtin_ops.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

inline int InputOf(const Node& node, int position) { return node.inputs->data[position]; }
inline int ResultOf(const Node& node) { return node.outputs->data[0]; }

// The node that computes a float32 tensor by its op's own definition, if its work may move.
inline const NodeState* PlainWriter(const Subgraph& graph, int tensor) {
  const NodeState* writer = MovableWriter(graph, tensor);
  const bool is_plain = writer && writer->step.performer == writer &&
                        writer->step.inputs == writer->inputs &&
                        graph.tensor(tensor).type == kTfLiteFloat32;
  return is_plain ? writer : nullptr;
}

// Whether it is `op`, one of ADD, SUB, MUL and DIV, with no fused activation.
inline bool IsBareArithmetic(const Node& node, int op) {
  return OpOf(node) == op && node.params<TfLiteFusedActivation>() == kTfLiteActNone &&
         node.input(0).type == kTfLiteFloat32;
}

inline bool IsReshape(const Node& node) {
  return OpOf(node) == kTfLiteBuiltinReshape || OpOf(node) == kTfLiteBuiltinSqueeze ||
         OpOf(node) == kTfLiteBuiltinExpandDims;
}

// Patterns follow no more nodes than this in a row, so that no graph makes them slow.
inline constexpr int kLongestChain = 12;

// The tensor that holds the same elements before any reshapes.
inline int BeforeReshapes(const Subgraph& graph, int tensor) {
  for (int steps = 0; steps < kLongestChain; ++steps) {
    const Node* writer = PlainWriter(graph, tensor);
    if (!writer || !IsReshape(*writer)) break;
    tensor = InputOf(*writer, 0);
  }
  return tensor;
}

inline bool IsConstantScalar(const Tensor& tensor) {
  return tensor.is_constant() && tensor.type == kTfLiteFloat32 && tensor.count() == 1;
}

}  // namespace tftrim
