// Functions of one quantized value, as tables with the entries of TensorFlow Lite's.
//
// For the same results everywhere, sample only exact arithmetic and portable_math.h.
#pragma once

#include "kernels/support/quantization/quantization.h"

namespace tftrim {

// For 8-bit values: an entry for each.
template <class T, class Out = T>
class LookupTable {
 public:
  // `function` takes a stored value, and gives one that need not be in range.
  template <class Function>
  void Fill(const Function& function) {
    for (i32 value = kLowest<T>; value <= kHighest<T>; ++value) {
      entries_[static_cast<u8>(value)] = Saturate<Out>(function(value));
    }
  }

  // `function` is over real numbers.
  template <class Function>
  void Sample(f32 input_scale, i32 input_zero, f32 output_scale, i32 output_zero,
              const Function& function) {
    const f32 steps_per_unit = 1 / output_scale;
    Fill([&](i32 value) {
      const f32 result = function(input_scale * (value - input_zero));
      return TruncateSaturating<i32>(roundf(result * steps_per_unit) + output_zero);
    });
  }

  Out operator()(T value) const { return entries_[static_cast<u8>(value)]; }

 private:
  Out entries_[256];
};

// For 16-bit values: straight lines between evenly spaced entries.
template <>
class LookupTable<i16> {
 public:
  // Computes in `Real`, which is float or double. The output's zero point is not added.
  template <class Real, class Function>
  void Sample(Real input_scale, i32 input_zero, Real output_scale, i32 output_zero,
              const Function& function) {
    const Real first = input_scale * (INT16_MIN - input_zero);
    const Real last = input_scale * (INT16_MAX - input_zero);
    const Real width = (last - first) / kSegments;
    const Real steps_per_unit = 65536 / (output_scale * (INT16_MAX - output_zero) -
                                         output_scale * (INT16_MIN - output_zero));
    const auto steps_at = [&](Real x) { return static_cast<Real>(function(x)) * steps_per_unit; };
    const auto nearest = [](Real x) { return static_cast<Real>(round(x)); };
    for (int i = 0; i < kSegments; ++i) {
      const Real start = nearest(steps_at(first + i * width));
      const Real on_curve = nearest(steps_at(first + i * width + width / 2));
      const Real on_line = nearest((steps_at(first + (i + 1) * width) + start) / 2);
      // Shares the error in the middle of the segment with its start.
      const Real correction = nearest((on_line - on_curve) / 2);
      entries_[i] = TruncateSaturating<i16>(correction == correction ? start - correction : start);
    }
    entries_[kSegments] = TruncateSaturating<i16>(nearest(steps_at(last)));
  }

  i16 operator()(i16 value) const {
    const i16* segment = entries_ + kSegments / 2 + (value >> 7);
    const i16 rise = segment[1] - segment[0];
    return segment[0] + ((rise * (value & 127) + 64) >> 7);
  }

 private:
  static constexpr int kSegments = 512;

  i16 entries_[kSegments + 1];
};

}  // namespace tftrim
