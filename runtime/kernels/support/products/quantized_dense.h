// FULLY_CONNECTED on 8-bit inputs.
#pragma once

#include "kernels/support/products/dense_layer.h"
#include "kernels/support/products/integer_product.h"
#include "kernels/support/quantization/sum_scaling.h"

namespace tftrim {

template <class Input, class Output, template <class> class Scaling>
struct QuantizedDense {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    return PrepareProduct(node, node.input(1));
  }

  // For a prepared `layer`, with `weights` in place of input 1.
  Status PrepareProduct(Node& node, const Tensor& weights) {
    const Tensor& input = node.input(0);
    const bool rounds_product =
        kSame<Scaling<Output>, FixedScaling<Output>> && HasOneScale(weights);
    TFTRIM_TRY(scaling.Prepare(node, {input, weights, 0, rounds_product},
                               node.params<TfLiteFullyConnectedParams>().activation));
    return product.Prepare(node, layer.patches(), layer.MatricesOf(weights, node.optional_input(2)),
                           {kSame<Input, u8>, input.params.zero_point, weights.params.zero_point},
                           input.count());
  }

  Status Invoke(Node& node) {
    product.Stage(node, 0, node.input(0).as<Input>(), node.input(0).count());
    product.RefreshWeights();
    product.Run(node, 0, 0, [&](const SumBlock& block) {
      Output* output = node.output(0).as<Output>() + block.first_column;
      for (int row = 0; row < block.rows; ++row) {
        scaling.Apply(block.sums + row * block.stride, block.first_column, block.columns,
                      output + (block.first_row + row) * layer.units);
      }
    });
    return kTfLiteOk;
  }

  DenseLayer layer;
  IntegerProduct product;
  Scaling<Output> scaling;
};

}  // namespace tftrim
