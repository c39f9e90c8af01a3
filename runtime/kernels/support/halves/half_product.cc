#include "kernels/support/halves/half_product.h"

namespace tftrim {

Status HalfProduct::Prepare(Node& node, const Patches& patches, const WeightMatrices& weights,
                            const HalfLayer& layer) {
  microkernels_ = ChooseMicrokernels<F16Gemm>(node.cpu_features());
  PackingKey key{};
  key.kernel = reinterpret_cast<const void*>(microkernels_.multiply);
  TFTRIM_TRY(Reserve(node, patches, weights, microkernels_.panel, sizeof(f16), key));
  PackPanels([&](int, int column) { PackPanel(column, layer.convert); });
  return kTfLiteOk;
}

void HalfProduct::PackPanel(int first_column, const F16Convert& convert) const {
  const int width = PanelWidth(first_column), columns = Min(width, weights_.columns - first_column);
  const int depth = weights_.column_step;
  f16* panel = reinterpret_cast<f16*>(PanelAt(0, first_column));
  if (weights_.bias) convert.narrow(weights_.bias->as<f32>() + first_column, columns, panel);
  constexpr int kPiece = 128;
  f16 piece[kPiece];
  for (int first = 0; first < depth; first += kPiece) {
    const int count = Min(depth - first, kPiece);
    for (int c = 0; c < columns; ++c) {
      convert.narrow(weights_.values->as<f32>() + (first_column + c) * depth + first, count, piece);
      f16* to = panel + (first + size_t{1}) * width + c;
      for (int k = 0; k < count; ++k, to += width) *to = piece[k];
    }
  }
}

void HalfProduct::Run(const Node& node, RowSource input, const FloatEpilogue& epilogue,
                      bool to_halves) const {
  const size_t stride = weights_.columns, addend_stride = epilogue.addend_stride(weights_.columns);
  const size_t element_bytes = to_halves ? sizeof(f16) : sizeof(f32);
  ForEachBlock(node, input, 0, [&](const GemmBlock& block, int row, int column, int) {
    const auto [output, addend, slopes, clamp] = epilogue;
    char* first = output->data.raw + (row * stride + column) * element_bytes;
    microkernels_.multiply(block,
                           {reinterpret_cast<f32*>(first), stride, clamp.low, clamp.high,
                            addend ? addend->as<f32>() + row * addend_stride + column : nullptr,
                            addend_stride, slopes ? slopes->as<f32>() + column : nullptr},
                           to_halves);
  });
}

}  // namespace tftrim
