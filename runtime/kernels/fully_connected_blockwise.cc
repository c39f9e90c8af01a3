// FULLY_CONNECTED on floats, with a scale for each block of a row of weights.
#include "kernels/kernel.h"
#include "kernels/support/activation.h"
#include "kernels/support/bias.h"
#include "kernels/support/dense_layer.h"
#include "kernels/support/half.h"
#include "kernels/support/hybrid_product.h"

namespace tftrim {
namespace {

// Each block is a product of its own, which is added to those before it.
struct BlockwiseFullyConnected {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    TFTRIM_TRY(RequireBiasFor(node, node.optional_input(2), layer.units));
    const Tensor& weights = node.input(1);
    const auto& details =
        *static_cast<const TfLiteBlockwiseQuantization*>(weights.quantization.params);
    block_size = details.blocksize;
    TFTRIM_REQUIRE(node, block_size > 0 && layer.depth > 0 && layer.depth % block_size == 0,
                   "the block size must divide the rows of the weights");
    blocks = layer.depth / block_size;
    const Tensor& scales = node.tensor(details.scale);
    TFTRIM_REQUIRE(node,
                   scales.type == kTfLiteFloat16 && scales.is_constant() && !scales.sparsity &&
                       scales.count() == layer.units * blocks,
                   "the weights need a constant float16 scale for each block");
    TFTRIM_TRY(product.Prepare(node, Patches::OfMatrix(layer.rows, block_size, layer.depth),
                               {&weights, nullptr, blocks, layer.units, block_size, layer.depth, 1},
                               {layer.rows, layer.depth, 1, true}, node.input(0).count()));
    const f16* scale = scales.as<f16>();
    for (int unit = 0; unit < layer.units; ++unit) {
      for (int block = 0; block < blocks; ++block) product.scale(block, unit) = Widen(*scale++);
    }
    return kTfLiteOk;
  }

  Status Invoke(Node& node) {
    product.StageAll(node, node.input(0).as<f32>());
    HybridProduct::Target target{node.output(0).as<f32>(), static_cast<size_t>(layer.units),
                                 FloatBiasFrom(node.optional_input(2)), 0,
                                 ActivationRange<f32>(kTfLiteActNone)};
    for (int block = 0; block < blocks; ++block) {
      if (block == blocks - 1) {
        target.clamp = ActivationRange<f32>(node.params<TfLiteFullyConnectedParams>().activation);
      }
      product.Run(node, block * block_size, 0, block, target);
      target.addend = target.data;
      target.addend_stride = target.stride;
    }
    return kTfLiteOk;
  }

  DenseLayer layer;
  HybridProduct product;
  int block_size;
  int blocks;
};

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_blockwise) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 14, "f32, blockwise T, f32? -> f32", (i4),
                BlockwiseFullyConnected);
}

}  // namespace tftrim
