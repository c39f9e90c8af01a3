// The logistic function and tanh as integer LSTMs compute them: from a 16-bit Qn to a Q0.
#pragma once

#include "kernels/support/numbers/q_format.h"

namespace tftrim::q {

// Gates are Q3 before their activation.
inline constexpr int kGateBits = 3;

inline i16 Logistic(i16 x) {
  if (x == 0) return Constant<i16>(0.5);
  const i16 of_magnitude = OneOverOnePlus(ExpOfNegative<i16>(x < 0 ? x : -x, kGateBits));
  return x < 0 ? INT16_MAX - of_magnitude : of_magnitude;
}

// For up to 12 integer bits.
inline i16 Tanh(i16 x, int integer_bits) {
  if (x == 0) return 0;
  // Read with one more integer bit, x is doubled.
  const i16 of_magnitude =
      OneMinusOverOnePlus(ExpOfNegative<i16>(x < 0 ? x : -x, integer_bits + 1));
  return x < 0 ? -of_magnitude : of_magnitude;
}

}  // namespace tftrim::q
