#include "kernels/support/products/float_product.h"

#include "kernels/support/movement/tile_transpose.h"

namespace tftrim {

Status FloatProduct::Prepare(Node& node, const Patches& patches, const WeightMatrices& weights) {
  microkernels_ = ChooseMicrokernels<F32Gemm>(FeaturesFor(weights.columns, node.cpu_features()));
  const int lanes = microkernels_.panel.lanes;
  if (weights.columns <= lanes / 4 && patches.depth >= 2 * lanes) {
    microkernels_ = {{1, 1, 1, sizeof(f32)}, true, microkernels_.multiply_column, nullptr};
  }
  PackingKey key{};
  key.kernel = reinterpret_cast<const void*>(microkernels_.multiply);
  TFTRIM_TRY(Reserve(node, patches, weights, microkernels_.panel, sizeof(f32), key));
  if (weights.is_constant()) RefreshWeights();
  return kTfLiteOk;
}

void FloatProduct::RefreshWeights() {
  PackPanels([this](int matrix, int column) { PackPanel(matrix, column); });
}

void FloatProduct::PackPanel(int matrix, int first_column) const {
  const WeightMatrices w = weights_;
  const int width = PanelWidth(first_column), columns = Min(width, w.columns - first_column);
  f32* packed = reinterpret_cast<f32*>(PanelAt(matrix, first_column));
  if (columns < width) ClearPanel(matrix, first_column);
  if (w.bias) {
    memcpy(packed, w.bias->as<f32>() + matrix * w.columns + first_column, columns * sizeof(f32));
  } else {
    memset(packed, 0, columns * sizeof(f32));
  }
  const f32* values = w.values->as<f32>() + matrix * w.matrix_step + first_column * w.column_step;
  const int depth = patches_.segments() * steps_;
  using Tiles = TileTranspose<u32>;
  if (w.depth_step == 1 && Min(columns, depth) >= Tiles::kSide) {
    return Tiles::Turn(reinterpret_cast<const u8*>(values), w.column_step * sizeof(f32),
                       reinterpret_cast<u8*>(packed + width), width * sizeof(f32), columns, depth);
  }
  for (int k = 0; k < depth; ++k) {
    packed += width;
    const f32* row = values + k * w.depth_step;
    if (w.column_step == 1) {
      memcpy(packed, row, columns * sizeof(f32));
    } else {
      for (int c = 0; c < columns; ++c, row += w.column_step) packed[c] = *row;
    }
  }
}

void FloatProduct::RunInto(const Node& node, RowSource input, int matrix,
                           const F32GemmOutput& output) const {
  ForEachBlock(node, input, matrix, [&](const GemmBlock& block, int row, int column, int) {
    F32GemmOutput part = output;
    part.data += row * part.stride + column;
    if (part.addend) part.addend += row * part.addend_stride + column;
    if (part.slopes) part.slopes += column;
    microkernels_.multiply(block, part);
  });
}

void FloatProduct::Run(const Node& node, RowSource input, float* output, size_t stride,
                       Range<f32> clamp, int matrix) const {
  RunInto(node, input, matrix, {output, stride, clamp.low, clamp.high, nullptr, 0, nullptr});
}

void FloatProduct::Run(const Node& node, RowSource input, const FloatEpilogue& epilogue) const {
  const auto [output, addend, slopes, clamp] = epilogue;
  const size_t stride = weights_.columns;
  RunInto(node, input, 0,
          {output->as<f32>(), stride, clamp.low, clamp.high, addend ? addend->as<f32>() : nullptr,
           epilogue.addend_stride(weights_.columns), slopes ? slopes->as<f32>() : nullptr});
}

}  // namespace tftrim
