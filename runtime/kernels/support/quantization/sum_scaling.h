// The two ways in which TensorFlow scales integer sums to outputs of type T, a row at a time.
#pragma once

#include "kernels/support/quantization/filter_scaling.h"

namespace tftrim {

// In double precision, rounding once, as FULLY_CONNECTED does.
template <class T>
class RealScaling {
 public:
  Status Prepare(Node& node, const Factors& factors, TfLiteFusedActivation activation) {
    TFTRIM_TRY(factors.Check(node));
    const Tensor& output = node.output(0);
    TFTRIM_TRY(node.Allocate(scales_, factors.channels()));
    for (int channel = 0; channel < factors.channels(); ++channel) {
      scales_[channel] = factors.SumScale(output, channel);
    }
    zero_point_ = output.params.zero_point;
    const Range<i32> range = QuantizedActivationRange<T>(activation, output);
    steps_ = {1.0 * range.low - zero_point_, 1.0 * range.high - zero_point_};
    return kTfLiteOk;
  }

  template <class Sum>
  void Apply(const Sum* sums, int first_channel, int count, T* output) const {
    const auto [scales, steps, zero_point] = *this;
    for (int i = 0; i < count; ++i) {
      output[i] = RoundWithin(sums[i] * scales[first_channel + i], steps) + zero_point;
    }
  }

 private:
  // Halves go away from zero. Adding the double just below a half never rounds the wrong way.
  static i32 RoundWithin(f64 value, Range<f64> bounds) {
    value = value > bounds.low ? Min(value, bounds.high) : bounds.low;
    return static_cast<i32>(value + __builtin_copysign(0.49999999999999994, value));
  }

  f64* scales_;
  Range<f64> steps_;
  i32 zero_point_;
};

// By a Multiplier, which rounds 32-bit and 64-bit sums differently.
template <class T>
class FixedScaling {
 public:
  Status Prepare(Node& node, const Factors& factors, TfLiteFusedActivation activation) {
    return PrepareRequantization<T>(node, factors, activation, how_);
  }

  // With `as_32_bits`, 64-bit sums are rounded as 32-bit ones are.
  template <class Sum>
  void Apply(const Sum* sums, int first_channel, int count, T* output,
             bool as_32_bits = kSame<Sum, i32>) const {
    const Requantization how = how_;
    for (int i = 0, channel = first_channel; i < count; ++i, ++channel) {
      const Multiplier multiplier{how.significands[channel], how.exponents[channel]};
      const i32 steps =
          as_32_bits ? multiplier.Scale(static_cast<i32>(sums[i])) : multiplier.ScaleWide(sums[i]);
      output[i] = Clamp(steps + how.zero_point, how.low, how.high);
    }
  }

 private:
  Requantization how_;
};

}  // namespace tftrim
