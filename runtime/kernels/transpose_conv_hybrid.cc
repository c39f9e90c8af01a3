// TRANSPOSE_CONV on floats, with a quantized filter.
#include "kernels/kernel.h"
#include "kernels/support/products/hybrid_product.h"
#include "kernels/support/windows/float_shares.h"

namespace tftrim {
namespace {

struct HybridTransposeConv {
  Status Prepare(Node& node) {
    TFTRIM_TRY(conv.Prepare(node, sizeof(f32)));
    const int image_pixels = conv.y.output * conv.x.output;
    TFTRIM_TRY(product.Prepare(node, conv.patches(), conv.matrices(),
                               {conv.batches, image_pixels * conv.channels, image_pixels, true},
                               node.input(2).count()));
    return product.UseChannelScales(node, node.input(1), 0);
  }

  Status Invoke(Node& node) {
    conv.RefreshWeights();
    product.StageAll(node, node.input(2).as<f32>());
    product.Run(
        node, 0, 0, 0,
        {conv.shares<f32>(node), static_cast<size_t>(conv.columns), nullptr, 0, kUnclamped});
    AddUpFloatShares(node, conv, node.optional_input(3),
                     node.params<TfLiteTransposeConvParams>().activation);
    return kTfLiteOk;
  }

  TransposedConvolution conv;
  HybridProduct product;
};

}  // namespace

TFTRIM_MODULE(kernels_transpose_conv_hybrid) {
  TFTRIM_KERNEL(TRANSPOSE_CONV, 5, "$i32, T, f32, f32? -> f32", (i8), HybridTransposeConv);
}

}  // namespace tftrim
