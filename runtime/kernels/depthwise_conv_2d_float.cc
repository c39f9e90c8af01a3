#include "kernels/kernel.h"
#include "kernels/support/elementwise/activation.h"
#include "kernels/support/windows/depthwise.h"
#include "ukernels/f32_depthwise.h"

#if TFTRIM_FP16
#include "kernels/support/halves/half_depthwise.h"
#endif

namespace tftrim {
namespace {

struct FloatDepthwise {
  Status Prepare(Node& node) {
    // Exactly one AVX2 vector needs no masks.
    const int channels = node.input(1).last_dim();
    microkernels = ChooseMicrokernels<F32Depthwise>(
        channels == 8 ? FeaturesFor(channels, node.cpu_features()) : node.cpu_features());
    TFTRIM_TRY(layer.Prepare(node, microkernels.min_channels, sizeof(f32)));
    TFTRIM_TRY(node.Allocate(weights, layer.taps() * layer.lanes));
    TFTRIM_TRY(node.Allocate(bias, layer.lanes));
    has_weights = false;
    return kTfLiteOk;
  }

  // The copy is aligned, which the model's weights need not be.
  void RefreshWeights(const Node& node) {
    const Tensor& filter = node.input(1);
    const Tensor* given_bias = node.optional_input(2);
    layer.Widen(filter.as<f32>(), layer.taps(), weights);
    if (given_bias) layer.Widen(given_bias->as<f32>(), 1, bias);
    has_weights = filter.is_constant() && (!given_bias || given_bias->is_constant());
  }

  Status Invoke(Node& node) {
    if (!has_weights) RefreshWeights(node);
    const auto [low, high] =
        ActivationRange<f32>(node.params<TfLiteDepthwiseConvParams>().activation);
    const F32Depthwise::Params params{low, high};
    layer.ForEachRow<f32>(node, weights, bias, [&](const F32Depthwise::Row& row, int) {
      microkernels.run(row, params);
    });
    return kTfLiteOk;
  }

  Depthwise layer;
  F32Depthwise microkernels;
  f32* weights;
  f32* bias;
  bool has_weights;
};

}  // namespace

TFTRIM_MODULE(kernels_depthwise_conv_2d_float) {
  TFTRIM_KERNEL(DEPTHWISE_CONV_2D, 7, "T, T, T? -> T", (f32),
                TFTRIM_OR_HALF(FloatDepthwise, HalfDepthwise));
}

}  // namespace tftrim
