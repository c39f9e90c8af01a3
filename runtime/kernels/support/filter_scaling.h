// How the sums of a quantized convolution are scaled to its output.
#pragma once

#include "kernels/support/activation.h"
#include "kernels/support/requantization.h"

namespace tftrim {

// The real value of one unit of a channel's sum, in steps of the output.
inline double SumScale(const Tensor& input, const Tensor& filter, const Tensor& output,
                       int channel) {
  return double{input.params.scale} * ChannelScale(filter, channel) / output.params.scale;
}

// Checks the quantization of input 0, the filter (input 1) and the output.
inline Status RequireQuantizedFilter(const Node& node, const Tensor& filter, int channel_axis) {
  TFTRIM_TRY(RequireQuantized(node, node.input(0)));
  TFTRIM_TRY(RequireQuantized(node, node.output(0)));
  return RequireQuantizedAlong(node, filter, channel_axis);
}

// For a convolution with 8-bit outputs of type T.
template <class T>
Status PrepareRequantization(Node& node, const Tensor& filter, int channel_axis,
                             TfLiteFusedActivation activation, Requantization& how) {
  TFTRIM_TRY(RequireQuantizedFilter(node, filter, channel_axis));
  const Tensor &input = node.input(0), &output = node.output(0);
  const auto multiplier_of = [&](int channel) {
    if constexpr (kSame<T, u8>) {
      // TensorFlow's older uint8 path rounds the product of the scales to a float first.
      const f32 product = input.params.scale * ChannelScale(filter, channel);
      return Multiplier::Of(double{product} / output.params.scale);
    }
    return Multiplier::Of(SumScale(input, filter, output, channel));
  };
  return PlanRequantization(node, filter.dim(channel_axis),
                            QuantizedActivationRange<T>(activation, output), multiplier_of, how);
}

// Only uint8 filters have a zero point; TensorFlow ignores that of an int8 convolution's.
inline i32 FilterZeroPoint(const Tensor& filter) {
  return filter.type == kTfLiteUInt8 ? ChannelZeroPoint(filter, 0) : 0;
}

}  // namespace tftrim
