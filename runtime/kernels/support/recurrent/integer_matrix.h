// int8 weights, as integer recurrent cells multiply int8 rows by them.
#pragma once

#include "kernels/support/products/integer_product.h"
#include "kernels/support/quantization/quantization.h"

namespace tftrim {

class IntegerMatrix {
 public:
  // The weights have 2 dimensions: outputs, then inputs. Results are in steps of `result_scale`.
  Status Prepare(Node& node, const Tensor& weights, const Tensor* bias, int rows,
                 TfLiteQuantizationParams input, f32 result_scale) {
    const int depth = weights.dim(1);
    count_ = SizeProduct(rows, depth);
    columns_ = weights.dim(0);
    to_result_ = Multiplier::Of(weights.params.scale * input.scale / result_scale);
    return product_.Prepare(node, Patches::OfMatrix(rows, depth, depth),
                            WeightMatrices::ByColumn(weights, bias, 1, columns_, depth),
                            {false, input.zero_point, 0}, count_);
  }

  // Call once in each invoke, before Multiply.
  void RefreshWeights() { product_.RefreshWeights(); }

  // The results are not clamped.
  void Multiply(const Node& node, const i8* input, i32* output) const {
    product_.Stage(node, 0, input, count_);
    product_.Run(node, 0, 0, [&](const SumBlock& block) {
      const Multiplier to_result = to_result_;
      for (int r = 0; r < block.rows; ++r) {
        const i32* sums = block.sums + r * block.stride;
        i32* row = output + (block.first_row + r) * columns_ + block.first_column;
        for (int c = 0; c < block.columns; ++c) row[c] = to_result.Scale(sums[c]);
      }
    });
  }

 private:
  IntegerProduct product_;
  Multiplier to_result_;
  size_t count_;
  size_t columns_;
};

}  // namespace tftrim
