// Float functions without branches or calls, so that loops over them become vector code. They are
// good to a few units in the last place, and pass NaN through.
#pragma once

#include "kernels/support/numbers/half.h"

namespace tftrim {

// Highest power first.
template <class... Rest>
[[gnu::always_inline]] inline f32 Polynomial(f32 x, f32 sum, Rest... coefficients) {
  ((sum = sum * x + coefficients), ...);
  return sum;
}

// For an exponent from -126 to 127.
inline f32 FloatPowerOfTwo(i32 exponent) { return FloatWithBits((exponent + 127) << 23); }

// exp x = (1 + excess) * 2^twos
struct SplitExp {
  f32 excess;
  i32 twos;

  // For |x| up to a few hundred.
  [[gnu::always_inline]] static SplitExp Of(f32 x) {
    // Floats this large are whole, so the sum rounds, and its low bits are the integer.
    constexpr f32 kRounder = 0x1.8p23f;
    constexpr f32 kLog2E = 1.44269504f, kLn2High = 0x1.62e4p-1f, kLn2Low = 1.42860682e-6f;
    const f32 sum = x * kLog2E + kRounder;
    const f32 twos = sum - kRounder;
    const f32 rest = x - twos * kLn2High - twos * kLn2Low;
    const f32 curve = Polynomial(rest, 1.f / 5040, 1.f / 720, 1.f / 120, 1.f / 24, 1.f / 6, 0.5f);
    return {rest + rest * rest * curve, static_cast<i32>(BitsOf(sum) - BitsOf(kRounder))};
  }
};

[[gnu::always_inline]] inline f32 FloatExp(f32 x) {
  const auto [excess, twos] = SplitExp::Of(Clamp(x, -105.f, 90.f));
  // In two steps, so as to overflow and underflow where the result does.
  return (1 + excess) * FloatPowerOfTwo(twos >> 1) * FloatPowerOfTwo(twos - (twos >> 1));
}

// exp x - 1, for x up to 88.
[[gnu::always_inline]] inline f32 FloatExpm1(f32 x) {
  const auto [excess, twos] = SplitExp::Of(Clamp(x, -87.f, 88.f));
  const f32 power = FloatPowerOfTwo(twos);
  return excess * power + (power - 1);
}

[[gnu::always_inline]] inline f32 FloatLogistic(f32 x) {
  const auto [excess, twos] = SplitExp::Of(Clamp(-x, -87.f, 87.f));
  return (x < -87 ? 0 : 1) / (1 + (1 + excess) * FloatPowerOfTwo(twos));
}

[[gnu::always_inline]] inline f32 FloatTanh(f32 x) {
  const f32 shrunk = FloatExpm1(-2 * __builtin_fabsf(x));
  return __builtin_copysignf(shrunk / (shrunk + 2), x);
}

// Below 1e-6 its relative error grows with x^2, as that of x^2 itself does.
[[gnu::always_inline]] inline f32 FloatErfc(f32 x) {
  // A least-squares fit to erfc(x) exp(x^2) / t for x from 0 to 10.
  const f32 t = 2 / (2 + __builtin_fabsf(x));
  const f32 fit =
      Polynomial(t, -0.0601079427f, 0.289442897f, -0.496823937f, 0.288509756f, -0.0333960056f,
                 0.205359414f, 0.242479578f, 0.282453835f, 0.282082349f);
  const f32 tail = FloatExp(-x * x) * t * fit;
  return x < 0 ? 2 - tail : tail;
}

}  // namespace tftrim
