// Scales that are powers of two, for which old 16-bit models have arithmetic of their own.
#pragma once

#include "kernels/support/numbers/half.h"

namespace tftrim {

// Whether a positive scale is within a thousandth of an octave of 2^exponent.
inline bool IsNearPowerOfTwo(f32 scale, int& exponent) {
  constexpr f32 kMargin = 1.00069339f;
  const u32 above = BitsOf(scale * kMargin), below = BitsOf(scale / kMargin);
  exponent = static_cast<int>(above >> 23) - 127;
  return above >> 23 != below >> 23;
}

}  // namespace tftrim
