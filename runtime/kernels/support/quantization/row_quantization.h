// Quantizing a row of floats to int8 as it passes, with a scale of its own, as hybrid ops do.
#pragma once

#include "kernels/support/numbers/range.h"
#include "ukernels/f32_quantize.h"

namespace tftrim {

struct RowQuantizer {
  // A symmetric row has the zero point 0 and avoids -128.
  static RowQuantizer For(uint32_t cpu_features, bool asymmetric) {
    return {ChooseMicrokernels<F32Quantize>(cpu_features), asymmetric};
  }

  RowQuantization Quantize(const f32* row, int count, i8* bytes) const {
    Range<f32> bounds;
    microkernels.find_bounds(row, count, bounds.low, bounds.high);
    const Rounding rounding = RoundingFor(bounds);
    microkernels.to_bytes(row, count, rounding.factor, rounding.zero_point, bytes);
    return rounding;
  }

  struct Rounding : RowQuantization {
    f32 factor;  // from values to steps
  };

  // A row of zeros has the scale 1.
  Rounding RoundingFor(Range<f32> bounds) const {
    const auto [low, high] = bounds;
    if (low == high) return {{1, 0}, 0};
    if (!is_asymmetric) {
      const f32 reach = Max(-low, high);
      return {{reach / INT8_MAX, 0}, INT8_MAX / reach};
    }
    const f64 step = (high - low) / 255.0, below = -low / step, above = high / step;
    // Zero is measured from the nearer end, which loses fewer digits.
    const f64 zero = 128 + below < 127 + above ? below - 128 : 127 - above;
    const f32 scale = static_cast<f32>(step);
    return {{scale, TruncateSaturating<i8>(zero + __builtin_copysign(0.5, zero))},
            scale == 0 ? 0 : 1 / scale};
  }

  F32Quantize microkernels;
  bool is_asymmetric;
};

}  // namespace tftrim
