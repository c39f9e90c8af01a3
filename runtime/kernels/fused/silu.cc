// x * logistic(x), and the product with a gate that language models put after it.
#include "kernels/support/elementwise/curve.h"
#include "kernels/support/fusion/pattern.h"

namespace tftrim {
namespace {

struct Silu {
  static Status Invoke(Node& node) {
    const Tensor* gate = node.optional_input(1);
    return ApplyCurve<Curve::kSilu>(node, gate ? gate->as<f32>() : nullptr);
  }
};

bool IsPlainProduct(const Node* node) {
  return node && IsBareArithmetic(*node, kTfLiteBuiltinMul) &&
         node->input(0).count() == node->output(0).count() &&
         node->input(1).count() == node->output(0).count();
}

const Node* SoleWriterOf(const Node& reader, int position) {
  const Subgraph& graph = reader.subgraph();
  const int tensor = InputOf(reader, position);
  return graph.tensor_states[tensor].readers == 1 ? PlainWriter(graph, tensor) : nullptr;
}

// Null unless the node multiplies a tensor with its own logistic.
const Node* LogisticOf(const Node* product) {
  for (int position = 0; position < 2 && IsPlainProduct(product); ++position) {
    const Node* writer = SoleWriterOf(*product, position);
    if (writer && OpOf(*writer) == kTfLiteBuiltinLogistic &&
        InputOf(*writer, 0) == InputOf(*product, 1 - position)) {
      return writer;
    }
  }
  return nullptr;
}

Status FuseSilu(NodeState& node) {
  if (!IsPlainProduct(&node) || !PlainWriter(node.subgraph(), ResultOf(node))) return kTfLiteOk;
  const Node* logistic = LogisticOf(&node);
  int gate = kTfLiteOptionalTensor;
  for (int position = 0; position < 2 && !logistic; ++position) {
    logistic = LogisticOf(SoleWriterOf(node, position));
    gate = InputOf(node, 1 - position);
  }
  if (!logistic) return kTfLiteOk;
  const int inputs[] = {InputOf(*logistic, 0), gate};
  return Replace(node, *logistic, Silu{}, {inputs, 2}, ~0u);
}

}  // namespace

TFTRIM_MODULE(kernels_fused_silu) { TFTRIM_PATTERN("LOGISTIC:f32 MUL:f32", FuseSilu); }

}  // namespace tftrim
