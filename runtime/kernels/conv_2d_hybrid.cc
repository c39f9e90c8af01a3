// CONV_2D on floats, with a quantized filter.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/activation.h"
#include "kernels/support/products/bias.h"
#include "kernels/support/products/hybrid_product.h"
#include "kernels/support/windows/convolution.h"

namespace tftrim {
namespace {

bool HasUnequalScales(const Tensor& filter) {
  for (int channel = 1; channel < filter.dim(0); ++channel) {
    if (ChannelScale(filter, channel) != ChannelScale(filter, 0)) return true;
  }
  return false;
}

struct HybridConv2D {
  Status Prepare(Node& node) {
    TFTRIM_TRY(conv.Prepare(node));
    const Tensor& filter = node.input(1);
    TFTRIM_TRY(RequireBiasFor(node, node.optional_input(2), conv.outputs));
    TFTRIM_TRY(RequireQuantizedAlong(node, filter, 0));
    // The op has no option for this: TensorFlow goes by the filter.
    const bool per_channel = conv.groups > 1 || HasUnequalScales(filter);
    const HybridProduct::Slices images{conv.batches, conv.y.input * conv.x.input * conv.channels,
                                       conv.y.output * conv.x.output, per_channel};
    product.ApplyScalesInTurn(per_channel);
    TFTRIM_TRY(product.Prepare(node, conv.patches(), conv.MatricesOf(filter, nullptr), images,
                               conv.padded_count()));
    return product.UseChannelScales(node, filter, 0);
  }

  Status Invoke(Node& node) {
    product.Quantize(node, conv.source->as<f32>());
    const size_t image = conv.padded_count() / conv.batches;
    conv.Pad(
        node, [&](size_t to, size_t from, size_t count) { product.Stage(node, to, from, count); },
        [&](size_t to, size_t count) {
          if (count) product.StageZeros(node, to, to / image, count);
        });
    const Range<f32> clamp = ActivationRange<f32>(node.params<TfLiteConvParams>().activation);
    for (int group = 0; group < conv.groups; ++group) {
      const int first = group * conv.group_outputs();
      product.Run(node, group * conv.group_channels(), 0, group,
                  {node.output(0).as<f32>() + first, static_cast<size_t>(conv.outputs),
                   FloatBiasFrom(node.optional_input(2), first), 0, clamp});
    }
    return kTfLiteOk;
  }

  Convolution conv;
  HybridProduct product;
};

}  // namespace

TFTRIM_MODULE(kernels_conv_2d_hybrid) {
  TFTRIM_KERNEL(CONV_2D, 8, "f32, T, f32? -> f32", (i8, u8, i4, i2), HybridConv2D);
}

}  // namespace tftrim
