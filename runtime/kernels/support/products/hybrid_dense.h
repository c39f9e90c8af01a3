// FULLY_CONNECTED on floats, with quantized weights.
#pragma once

#include "kernels/support/elementwise/activation.h"
#include "kernels/support/products/bias.h"
#include "kernels/support/products/dense_layer.h"
#include "kernels/support/products/hybrid_activation.h"
#include "kernels/support/products/hybrid_product.h"

namespace tftrim {

struct HybridDense {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    return PrepareProduct(node, node.input(1));
  }

  // For a prepared `layer`, with `weights` in place of input 1.
  Status PrepareProduct(Node& node, const Tensor& weights) {
    const bool asymmetric = node.params<TfLiteFullyConnectedParams>().asymmetric_quantize_inputs;
    TFTRIM_TRY(RequireBiasFor(node, node.optional_input(2), layer.units));
    TFTRIM_TRY(product.Prepare(node, layer.patches(), layer.MatricesOf(weights, nullptr),
                               {layer.rows, layer.depth, 1, asymmetric}, node.input(0).count()));
    return product.UseChannelScales(node, weights, 0);
  }

  Status Invoke(Node& node) {
    Compute(node, node.input(0).as<f32>(), node.output(0).as<f32>());
    return kTfLiteOk;
  }

  void Compute(const Node& node, const f32* input, f32* output) {
    const TfLiteFusedActivation activation = node.params<TfLiteFullyConnectedParams>().activation;
    product.StageAll(node, input);
    product.Run(node, 0, 0, 0,
                {output, static_cast<size_t>(layer.units), FloatBiasFrom(node.optional_input(2)), 0,
                 ActivationRange<f32>(activation)});
    ApplyUnlessClamp(activation, output, node.output(0).count());
  }

  DenseLayer layer;
  HybridProduct product;
};

}  // namespace tftrim
