// FULLY_CONNECTED on floats, with a scale for each block of a row of weights.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/activation.h"
#include "kernels/support/elementwise/widening.h"
#include "kernels/support/products/bias.h"
#include "kernels/support/products/dense_layer.h"
#include "kernels/support/products/hybrid_activation.h"
#include "kernels/support/products/hybrid_product.h"
#include "kernels/support/quantization/row_blocks.h"

namespace tftrim {
namespace {

// Each block is a product of its own, which is added to those before it.
struct BlockwiseFullyConnected {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    TFTRIM_TRY(RequireBiasFor(node, node.optional_input(2), layer.units));
    const Tensor& weights = node.input(1);
    TFTRIM_TRY(blocks.Prepare(node, weights, layer.depth));
    TFTRIM_TRY(product.Prepare(
        node, Patches::OfMatrix(layer.rows, blocks.size, layer.depth),
        {&weights, nullptr, blocks.in_row, layer.units, blocks.size, layer.depth, 1},
        {layer.rows, layer.depth, 1, true}, node.input(0).count()));
    const f16* scale = blocks.scales;
    for (int unit = 0; unit < layer.units; ++unit) {
      for (int block = 0; block < blocks.in_row; ++block)
        product.scale(block, unit) = Widen(*scale++);
    }
    return kTfLiteOk;
  }

  Status Invoke(Node& node) {
    Compute(node, node.input(0).as<f32>(), node.output(0).as<f32>());
    return kTfLiteOk;
  }

  void Compute(const Node& node, const f32* input, f32* output) {
    const TfLiteFusedActivation activation = node.params<TfLiteFullyConnectedParams>().activation;
    product.StageAll(node, input);
    HybridProduct::Target target{output, static_cast<size_t>(layer.units),
                                 FloatBiasFrom(node.optional_input(2)), 0,
                                 ActivationRange<f32>(kTfLiteActNone)};
    for (int block = 0; block < blocks.in_row; ++block) {
      if (block == blocks.in_row - 1) target.clamp = ActivationRange<f32>(activation);
      product.Run(node, block * blocks.size, 0, block, target);
      target.addend = target.data;
      target.addend_stride = target.stride;
    }
    ApplyUnlessClamp(activation, output, node.output(0).count());
  }

  DenseLayer layer;
  HybridProduct product;
  RowBlocks blocks;
};

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_blockwise) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "f32, blockwise T, f32? -> f32", (i4, i2),
                BlockwiseFullyConnected);
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "f16, blockwise T, f32? -> f16", (i4, i2),
                OnHalves<BlockwiseFullyConnected>);
}

}  // namespace tftrim
