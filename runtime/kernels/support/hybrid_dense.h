// FULLY_CONNECTED on floats, with quantized weights.
#pragma once

#include "kernels/support/activation.h"
#include "kernels/support/bias.h"
#include "kernels/support/dense_layer.h"
#include "kernels/support/float_math.h"
#include "kernels/support/hybrid_product.h"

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
    const TfLiteFusedActivation activation = node.params<TfLiteFullyConnectedParams>().activation;
    f32* output = node.output(0).as<f32>();
    product.StageAll(node, node.input(0).as<f32>());
    product.Run(node, 0, 0, 0,
                {output, static_cast<size_t>(layer.units), FloatBiasFrom(node.optional_input(2)), 0,
                 ActivationRange<f32>(activation)});
    // Only this form of the op takes activations that are not clamps.
    const int count = node.output(0).count();
    if (activation == kTfLiteActTanh) {
      MapInLanes(output, output, count, [](f32 value) { return FloatTanh(value); });
    } else if (activation == kTfLiteActSignBit) {
      for (int i = 0; i < count; ++i) output[i] = __builtin_copysignf(1, output[i]) < 0;
    }
    return kTfLiteOk;
  }

  DenseLayer layer;
  HybridProduct product;
};

}  // namespace tftrim
