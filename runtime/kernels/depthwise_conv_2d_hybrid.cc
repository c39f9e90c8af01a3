// DEPTHWISE_CONV_2D on floats, with a quantized filter.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/activation.h"
#include "kernels/support/loops/lanes.h"
#include "kernels/support/quantization/row_quantization.h"
#include "kernels/support/windows/depthwise.h"
#include "ukernels/f32_depthwise.h"

namespace tftrim {
namespace {

// The integer microkernels give only 8-bit results, so the float ones sum whole numbers instead.
// That is exact for filters of up to 512 taps.
struct HybridDepthwise {
  Status Prepare(Node& node) {
    microkernels = ChooseMicrokernels<F32Depthwise>(node.cpu_features());
    TFTRIM_TRY(layer.Prepare(node, microkernels.min_channels, sizeof(f32)));
    TFTRIM_TRY(RequireQuantizedAlong(node, node.input(1), Depthwise::kChannelAxis));
    TFTRIM_TRY(node.Allocate(weights, layer.taps() * layer.lanes));
    TFTRIM_TRY(node.Allocate(zeros, layer.lanes));
    TFTRIM_TRY(node.Allocate(bias, layer.lanes));
    TFTRIM_TRY(node.Allocate(scales, SizeProduct(layer.batches, layer.lanes)));
    has_weights = false;
    input = layer.source;
    layer.source = &steps;
    steps_at = node.RequestScratch(input->count(), sizeof(f32));
    quantized_at = node.RequestScratch(input->count(), sizeof(i8));
    return kTfLiteOk;
  }

  void RefreshWeights(const Node& node) {
    const Tensor& filter = node.input(1);
    const Tensor* given_bias = node.optional_input(2);
    layer.Widen(filter.as<i8>(), layer.taps(), weights);
    if (given_bias) layer.Widen(given_bias->as<f32>(), 1, bias);
    has_weights = filter.is_constant() && (!given_bias || given_bias->is_constant());
  }

  void QuantizeImage(const Node& node, int batch) {
    const int count = input->count() / layer.batches, at = batch * count;
    i8* quantized = node.scratch<i8>(quantized_at + at);
    const RowQuantization image = RowQuantizer::For(node.cpu_features(), true)
                                      .Quantize(input->as<f32>() + at, count, quantized);
    MapInLanes(quantized, steps.as<f32>() + at, count,
               [=](i32 value) { return static_cast<f32>(value - image.zero_point); });
    for (int c = 0; c < layer.channels; ++c) {
      scales[batch * layer.lanes + c] = ChannelScale(node.input(1), c) * image.scale;
    }
  }

  Status Invoke(Node& node) {
    if (!has_weights) RefreshWeights(node);
    steps.data.data = node.scratch<f32>(steps_at);
    for (int batch = 0; batch < layer.batches; ++batch) QuantizeImage(node, batch);
    const Range<f32> clamp =
        ActivationRange<f32>(node.params<TfLiteDepthwiseConvParams>().activation);
    layer.ForEachRow<f32>(node, weights, zeros, [&](const F32Depthwise::Row& row, int batch) {
      microkernels.run(row, {kLowest<f32>, kHighest<f32>});
      const f32 *scale = scales + batch * row.channels, *offset = bias;
      for (int x = 0; x < row.output_width; ++x) {
        f32* pixel = row.output + x * row.channels;
        ForEachIndex(row.channels,
                     [=](ptrdiff_t c) { pixel[c] = clamp.Clamp(pixel[c] * scale[c] + offset[c]); });
      }
    });
    return kTfLiteOk;
  }

  Depthwise layer;
  F32Depthwise microkernels;
  const Tensor* input;
  Tensor steps;  // the quantized input less its zero points; it has only data
  size_t steps_at;
  size_t quantized_at;
  f32* weights;
  f32* zeros;
  f32* bias;
  f32* scales;  // for each image and channel
  bool has_weights;
};

}  // namespace

TFTRIM_MODULE(kernels_depthwise_conv_2d_hybrid) {
  TFTRIM_KERNEL(DEPTHWISE_CONV_2D, 7, "f32, T, f32? -> f32", (i8), HybridDepthwise);
}

}  // namespace tftrim
