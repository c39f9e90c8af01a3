// Float weights, as recurrent cells multiply by them. HybridMatrix has the same interface.
#pragma once

#include "kernels/support/products/float_product.h"

namespace tftrim {

class FloatMatrix {
 public:
  // For `rows` rows of input. The weights have 2 dimensions: outputs, then inputs.
  Status Prepare(Node& node, const Tensor& weights, int rows, bool /*asymmetric*/) {
    columns_ = weights.dim(0);
    const int depth = weights.dim(1);
    return product_.Prepare(node, Patches::OfMatrix(rows, depth, depth),
                            WeightMatrices::ByColumn(weights, nullptr, 1, columns_, depth));
  }

  // Call once in each invoke, before Multiply.
  void RefreshWeights() { product_.RefreshWeights(); }

  void Multiply(const Node& node, const f32* input, f32* output) const {
    product_.Run(node, input, output, columns_, {kLowest<f32>, kHighest<f32>});
  }

  // The values of weights that go with such a matrix, but are applied one by one.
  static auto ValuesOf(const Tensor& weights) {
    return [values = weights.as<f32>()](ptrdiff_t i) { return values[i]; };
  }

 private:
  FloatProduct product_;
  int columns_;
};

}  // namespace tftrim
