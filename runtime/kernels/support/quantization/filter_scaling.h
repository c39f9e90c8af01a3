// How the sums of a quantized convolution are scaled to its output.
#pragma once

#include "kernels/support/elementwise/activation.h"
#include "kernels/support/quantization/requantization.h"

namespace tftrim {

inline bool HasOneScale(const Tensor& filter) { return filter.params.scale != 0; }

// The two quantized tensors that a layer multiplies.
struct Factors {
  // Inputs 0 and 1 of a convolution on elements of type T.
  template <class T>
  static Factors Of(const Node& node, int channel_axis) {
    return {node.input(0), node.input(1), channel_axis, kSame<T, u8>};
  }

  int channels() const { return filter.dim(channel_axis); }

  // Checks their quantization, and the output's.
  Status Check(const Node& node) const {
    TFTRIM_TRY(RequireQuantized(node, input));
    TFTRIM_TRY(RequireQuantized(node, node.output(0)));
    const bool has_zero_points = input.params.zero_point || node.output(0).params.zero_point;
    TFTRIM_REQUIRE(node, input.type != kTfLiteInt16 || !has_zero_points,
                   "int16 tensors need the zero point 0");
    return RequireQuantizedAlong(node, filter, channel_axis);
  }

  // The real value of one unit of a channel's sum, in steps of the output.
  double SumScale(const Tensor& output, int channel) const {
    const double product = double{input.params.scale} * ChannelScale(filter, channel);
    return (rounds_product ? static_cast<f32>(product) : product) / output.params.scale;
  }

  const Tensor& input;
  const Tensor& filter;
  int channel_axis;
  // TensorFlow's older paths round the product of the scales to a float first.
  bool rounds_product;
};

// For a layer with outputs of type T.
template <class T>
Status PrepareRequantization(Node& node, const Factors& factors, TfLiteFusedActivation activation,
                             Requantization& how) {
  TFTRIM_TRY(factors.Check(node));
  const Tensor& output = node.output(0);
  return PlanRequantization(
      node, factors.channels(), QuantizedActivationRange<T>(activation, output),
      [&](int channel) { return Multiplier::Of(factors.SumScale(output, channel)); }, how);
}

// Only uint8 filters have a zero point; TensorFlow ignores that of an int8 convolution's.
inline i32 FilterZeroPoint(const Tensor& filter) {
  return filter.type == kTfLiteUInt8 ? ChannelZeroPoint(filter, 0) : 0;
}

}  // namespace tftrim
