#include "kernels/support/float_product.h"

namespace tftrim {

Status FloatProduct::Prepare(Node& node, const Patches& patches, const WeightMatrices& weights) {
  microkernels_ = ChooseMicrokernels<F32Gemm>(node.cpu_features());
  TFTRIM_TRY(Reserve(node, patches, weights, microkernels_.panel, sizeof(f32), sizeof(f32)));
  if (weights.is_constant()) RefreshWeights();
  return kTfLiteOk;
}

void FloatProduct::RefreshWeights() {
  if (is_packed_) return;
  for (int matrix = 0; matrix < weights_.matrices; ++matrix) {
    for (int column = 0; column < weights_.columns; column += panel_.columns) {
      PackPanel(matrix, column);
    }
  }
  is_packed_ = weights_.is_constant();
}

void FloatProduct::PackPanel(int matrix, int first_column) const {
  const WeightMatrices w = weights_;
  const int width = PanelWidth(first_column), columns = Min(width, w.columns - first_column);
  f32* packed = reinterpret_cast<f32*>(PanelAt(matrix, first_column));
  if (w.bias) {
    memcpy(packed, w.bias->as<f32>() + matrix * w.columns + first_column, columns * sizeof(f32));
  }
  const f32* values = w.values->as<f32>() + matrix * w.matrix_step + first_column * w.column_step;
  for (int k = 0, depth = patches_.segments() * steps_; k < depth; ++k) {
    packed += width;
    for (int c = 0; c < columns; ++c) packed[c] = values[c * w.column_step + k * w.depth_step];
  }
}

void FloatProduct::Run(const Node& node, const float* input, float* output, size_t stride,
                       Range<f32> clamp, int matrix) const {
  ForEachBlock(node, input, matrix, [&](const GemmBlock& block, int row, int column, int) {
    microkernels_.multiply(block, {output + row * stride + column, stride, clamp.low, clamp.high});
  });
}

}  // namespace tftrim
