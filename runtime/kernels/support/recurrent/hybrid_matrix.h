// 8-bit weights with one scale, as recurrent cells multiply floats by them. See FloatMatrix.
#pragma once

#include "kernels/support/loops/combiners.h"
#include "kernels/support/products/integer_product.h"
#include "kernels/support/quantization/row_quantization.h"

namespace tftrim {

class HybridMatrix {
 public:
  Status Prepare(Node& node, const Tensor& weights, int rows, bool asymmetric) {
    TFTRIM_REQUIRE(node, weights.type != kTfLiteFloat32, "tensor '%s' needs to be quantized",
                   weights.name);
    weights_ = &weights;
    // Old models mark these weights as uint8, yet their bytes are signed.
    signed_weights_ = weights;
    signed_weights_.type = kTfLiteInt8;
    rows_ = rows;
    columns_ = weights.dim(0);
    depth_ = weights.dim(1);
    quantizer_ = RowQuantizer::For(node.cpu_features(), asymmetric);
    quantized_row_ = node.RequestScratch(depth_, sizeof(i8));
    quantizations_ = node.RequestScratch(rows, sizeof(RowQuantization));
    TFTRIM_TRY(node.Allocate(weight_totals_, columns_));
    has_totals_ = false;
    return product_.Prepare(node, Patches::OfMatrix(rows, depth_, depth_),
                            WeightMatrices::ByColumn(signed_weights_, nullptr, 1, columns_, depth_),
                            {}, SizeProduct(rows, depth_));
  }

  void RefreshWeights() {
    signed_weights_.data = weights_->data;
    product_.RefreshWeights();
    if (!quantizer_.is_asymmetric || has_totals_) return;
    for (int c = 0; c < columns_; ++c) {
      weight_totals_[c] = FoldRow<Plus>(0, weights_->as<i8>() + c * depth_, depth_);
    }
    has_totals_ = weights_->is_constant();
  }

  void Multiply(const Node& node, const f32* input, f32* output) const {
    i8* quantized = node.scratch<i8>(quantized_row_);
    auto* quantizations = node.scratch<RowQuantization>(quantizations_);
    for (size_t row = 0; row < rows_; ++row) {
      quantizations[row] = quantizer_.Quantize(input + row * depth_, depth_, quantized);
      product_.Stage(node, row * depth_, quantized, depth_);
    }
    product_.Run(node, 0, 0, [&](const SumBlock& block) {
      const i32* totals = weight_totals_ + block.first_column;
      for (int r = 0; r < block.rows; ++r) {
        const size_t row = block.first_row + r;
        const f32 scale = quantizations[row].scale * weights_->params.scale;
        const i32 zero_point = quantizations[row].zero_point;
        const i32* sums = block.sums + r * block.stride;
        f32* to = output + row * columns_ + block.first_column;
        ForEachIndex(block.columns,
                     [=](ptrdiff_t c) { to[c] = (sums[c] - totals[c] * zero_point) * scale; });
      }
    });
  }

  static auto ValuesOf(const Tensor& weights) {
    return [values = weights.as<i8>(), scale = weights.params.scale](ptrdiff_t i) {
      return values[i] * scale;
    };
  }

 private:
  IntegerProduct product_;
  const Tensor* weights_;
  Tensor signed_weights_;
  i32* weight_totals_;  // for each column, to take off a row's zero point
  size_t quantized_row_;
  size_t quantizations_;
  size_t rows_;
  int columns_;
  int depth_;
  RowQuantizer quantizer_;
  bool has_totals_;
};

}  // namespace tftrim
