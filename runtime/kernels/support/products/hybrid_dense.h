// FULLY_CONNECTED on floats, with quantized weights.
#pragma once

#include "kernels/support/products/bias.h"
#include "kernels/support/products/dense_layer.h"
#include "kernels/support/products/dynamic_product.h"
#include "kernels/support/products/hybrid_activation.h"
#include "kernels/support/quantization/quantization.h"
#include "kernels/support/quantization/row_blocks.h"

namespace tftrim {

// `T` is the weights' type. They have a scale for each unit, or for each block of a unit's row.
template <class T, bool kInBlocks = false>
struct HybridDense {
  static constexpr int kBits = kSame<T, i2> ? 2 : kSame<T, i4> ? 4 : 8;

  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    return PrepareProduct(node, node.input(1));
  }

  // For a prepared `layer`, with `weights` in place of input 1.
  Status PrepareProduct(Node& node, const Tensor& weights) {
    const auto& params = node.params<TfLiteFullyConnectedParams>();
    TFTRIM_TRY(RequireBiasFor(node, node.optional_input(2), layer.units));
    DynamicWeights rows{&weights, nullptr, layer.units, 1, layer.depth};
    if constexpr (kInBlocks) {
      RowBlocks blocks;
      TFTRIM_TRY(blocks.Prepare(node, weights, layer.depth));
      rows = {&weights, blocks.stored_scales, layer.units, blocks.in_row, blocks.size};
    } else {
      TFTRIM_TRY(RequireQuantizedAlong(node, weights, 0));
    }
    epilogue = FloatEpilogue::Of(node, params.activation);
    product.Choose<DynamicGemm<kBits, kInBlocks>>(node, weights);
    return product.Prepare(node, layer.rows, rows, node.optional_input(2),
                           kInBlocks || params.asymmetric_quantize_inputs);
  }

  Status Fuse(NodeState& node) {
    const TfLiteFusedActivation activation = node.params<TfLiteFullyConnectedParams>().activation;
    const bool may_fuse = node.output(0).type == kTfLiteFloat32 && activation < kTfLiteActTanh;
    return may_fuse ? product.Fuse(node, epilogue) : kTfLiteOk;
  }

  Status Invoke(Node& node) {
    Compute(node, node.input(0).as<f32>(), epilogue.output->as<f32>());
    return kTfLiteOk;
  }

  void Compute(const Node& node, const f32* input, f32* output) {
    product.Run(node, input, epilogue, output);
    ApplyUnlessClamp(node.params<TfLiteFullyConnectedParams>().activation, output,
                     node.output(0).count());
  }

  DenseLayer layer;
  DynamicProduct product;
  FloatEpilogue epilogue;
};

}  // namespace tftrim
