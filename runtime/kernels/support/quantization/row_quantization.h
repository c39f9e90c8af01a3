// Quantizing a row of floats to int8 as it passes, with a scale of its own, as hybrid ops do.
#pragma once

#include "kernels/support/loops/combiners.h"
#include "kernels/support/numbers/range.h"

namespace tftrim {

// A value is near scale * (quantized - zero_point).
struct RowQuantization {
  f32 scale;
  i32 zero_point;
};

// round(value * factor) + zero_point, kept from `low` to 127. Halves go away from zero.
inline void RoundRow(const f32* row, int count, f32 factor, i32 zero_point, i32 low, i8* out) {
  MapInLanes(row, out, count, [=](f32 value) {
    // In this order the bounds also replace NaN, so that the cast is defined.
    const f32 steps = Min(512.f, Max(-512.f, value * factor));
    const i32 rounded = static_cast<i32>(steps + __builtin_copysignf(0.5f, steps));
    return static_cast<i8>(Clamp<i32>(rounded + zero_point, low, INT8_MAX));
  });
}

// A symmetric row has the zero point 0 and avoids -128. A row of zeros has the scale 1.
inline RowQuantization QuantizeRow(const f32* row, int count, bool asymmetric, i8* out) {
  const f32 low = FoldRow<Smallest>(0.f, row, count), high = FoldRow<Largest>(0.f, row, count);
  if (low == high) {
    memset(out, 0, count);
    return {1, 0};
  }
  if (!asymmetric) {
    const f32 reach = Max(-low, high);
    RoundRow(row, count, INT8_MAX / reach, 0, -INT8_MAX, out);
    return {reach / INT8_MAX, 0};
  }
  const f64 step = (high - low) / 255.0, below = -low / step, above = high / step;
  // Zero is measured from the nearer end, which loses fewer digits.
  const f64 zero = 128 + below < 127 + above ? below - 128 : 127 - above;
  const RowQuantization result{static_cast<f32>(step), TruncateSaturating<i8>(round(zero))};
  RoundRow(row, count, result.scale == 0 ? 0 : 1 / result.scale, result.zero_point, INT8_MIN, out);
  return result;
}

}  // namespace tftrim
