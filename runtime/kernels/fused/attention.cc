// Attention, as composites and exporters spell it: a product of queries and keys, perhaps scaled
// and masked, a softmax, and a product with the values. The transposes and broadcasts around it are
// folded into how its operands are read.
#include "kernels/support/products/attention.h"

#include "kernels/support/fusion/pattern.h"

namespace tftrim {
namespace {

// The nodes that give a softmax its scores.
struct Scores {
  const Node* product;
  const Node* masking;  // an ADD, or null
  int mask_position;
  f32 scale;
};

// The node before any reshapes, if nothing else reads what lies between.
const Node* SoleWriter(const Subgraph& graph, int tensor) {
  for (int steps = 0; steps < kLongestChain && graph.tensor_states[tensor].readers == 1; ++steps) {
    const Node* writer = PlainWriter(graph, tensor);
    if (!writer || !IsReshape(*writer)) return writer;
    tensor = InputOf(*writer, 0);
  }
  return nullptr;
}

bool IsFloatProduct(const Node* node) {
  return node && OpOf(*node) == kTfLiteBuiltinBatchMatmul &&
         node->input(0).type == kTfLiteFloat32 && node->input(1).type == kTfLiteFloat32 &&
         !node->params<TfLiteBatchMatMulParams>().adj_x;
}

// Looks back from `node` for a product that is at most scaled.
bool FindProduct(const Node* node, Scores& scores) {
  scores.scale = 1;
  const bool multiplies = node && IsBareArithmetic(*node, kTfLiteBuiltinMul);
  if (multiplies || (node && IsBareArithmetic(*node, kTfLiteBuiltinDiv))) {
    const int scalar = multiplies && IsConstantScalar(node->input(0)) ? 0 : 1;
    if (!IsConstantScalar(node->input(scalar))) return false;
    const f32 value = *node->input(scalar).as<f32>();
    scores.scale = multiplies ? value : 1 / value;
    node = SoleWriter(node->subgraph(), InputOf(*node, 1 - scalar));
  }
  scores.product = node;
  return IsFloatProduct(node);
}

bool FindScores(const Node& softmax, Scores& scores) {
  const Subgraph& graph = softmax.subgraph();
  const Node* node = SoleWriter(graph, InputOf(softmax, 0));
  if (!node || !IsBareArithmetic(*node, kTfLiteBuiltinAdd)) return FindProduct(node, scores);
  scores.masking = node;
  for (scores.mask_position = 1; scores.mask_position >= 0; --scores.mask_position) {
    if (FindProduct(SoleWriter(graph, InputOf(*node, 1 - scores.mask_position)), scores))
      return true;
  }
  return false;
}

// An operand of a product, with the batch dimensions of its result.
bool ReadOperand(const Node& product, int position, bool takes_scales, Source& source) {
  const Shape own = product.input(position).shape();
  Shape whole = product.output(0).shape();
  for (int back = 1; back <= 2; ++back) whole[whole.rank - back] = own[own.rank - back];
  source = SourceOf(product.subgraph(), InputOf(product, position), position + 1, takes_scales);
  return whole.CheckedCount() > 0 && source.layout.Broadcast(own, whole);
}

// A product's right operand, transposed.
bool ReadMatrices(const Node& product, const Source& source, Attention::Matrices& matrices) {
  const Tensor& right = product.input(1);
  const int height = right.dim(right.rank() - 2), width = right.last_dim();
  StridedMatrix& shape = matrices.shape = {nullptr, width, height, 0, 0};
  matrices.layout = source.layout;
  if (!source.layout.StepOf(1, width, shape.row_step) ||
      !source.layout.StepOf(width, height, shape.depth_step)) {
    return false;
  }
  if (product.params<TfLiteBatchMatMulParams>().adj_y) {
    Swap(shape.rows, shape.depth);
    Swap(shape.row_step, shape.depth_step);
  }
  return true;
}

bool ReadMask(const Scores& scores, int keys, Source& mask) {
  const Node& add = *scores.masking;
  const Tensor& given = add.input(scores.mask_position);
  mask = SourceOf(add.subgraph(), InputOf(add, scores.mask_position), 1, false);
  ptrdiff_t step;
  return given.last_dim() == keys && mask.layout.Broadcast(given.shape(), add.output(0).shape()) &&
         mask.layout.StepOf(1, keys, step) && step == 1;
}

Status FuseAttention(NodeState& mixing) {
  const Subgraph& graph = mixing.subgraph();
  if (!IsFloatProduct(&mixing) || !PlainWriter(graph, ResultOf(mixing))) return kTfLiteOk;
  const Node* softmax = SoleWriter(graph, InputOf(mixing, 0));
  Scores scores{};
  if (!softmax || OpOf(*softmax) != kTfLiteBuiltinSoftmax ||
      softmax->params<TfLiteSoftmaxParams>().beta != 1 || !FindScores(*softmax, scores)) {
    return kTfLiteOk;
  }
  // Reshapes may regroup the heads, but must leave each head its rows, and each row its keys.
  const Node& scoring = *scores.product;
  const Tensor &matrix = scoring.output(0), &weights = mixing.input(0), &result = mixing.output(0);
  const int keys = matrix.last_dim(), queries = matrix.dim(matrix.rank() - 2);
  if (result.count() == 0 || matrix.count() == 0 || weights.count() != matrix.count() ||
      softmax->input(0).last_dim() != keys || weights.last_dim() != keys ||
      weights.dim(weights.rank() - 2) != queries ||
      result.count() / result.last_dim() != matrix.count() / keys) {
    return kTfLiteOk;
  }

  Attention attention{};
  Source query, key, value, mask{kTfLiteOptionalTensor, {}, 1};
  if (!ReadOperand(scoring, 0, true, query) || !ReadOperand(scoring, 1, true, key) ||
      !ReadOperand(mixing, 1, false, value) || !ReadMatrices(scoring, key, attention.keys) ||
      !ReadMatrices(mixing, value, attention.values) ||
      (scores.masking && !ReadMask(scores, keys, mask))) {
    return kTfLiteOk;
  }
  attention.heads = matrix.count() / keys / queries;
  attention.queries = queries;
  attention.scale = query.scale * key.scale * scores.scale;
  attention.query_layout = query.layout;
  attention.mask_layout = mask.layout;
  NodeState& last = DestinationOf(mixing, attention.output_layout);
  const int inputs[] = {query.tensor, key.tensor, value.tensor, mask.tensor};
  return Replace(last, scoring, attention, {inputs, 4});
}

}  // namespace

TFTRIM_MODULE(kernels_fused_attention) { TFTRIM_PATTERN("BATCH_MATMUL:f32 SOFTMAX:f32", FuseAttention); }

}  // namespace tftrim
