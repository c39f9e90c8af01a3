// Functions on fixed-point numbers, with the bits that TensorFlow's quantized kernels produce.
// The algorithms are gemmlowp's (see NOTICE).
//
// "Qn" is a signed integer with n bits before the binary point; Q0 covers [-1, 1). A product of a
// Qm and a Qn is a Q(m + n). Templates on `Raw` serve int16_t and int32_t.
#pragma once

#include "kernels/support/numbers/fixed_point.h"
#include "kernels/support/numbers/range.h"

namespace tftrim::q {

template <class Raw>
inline constexpr int kValueBits = 8 * sizeof(Raw) - 1;

// `real` as a 32-bit Qn, rounded again if Raw is shorter.
template <class Raw = i32>
consteval Raw Constant(double real, int integer_bits = 0) {
  const auto nearest = [](double x) { return static_cast<i64>(x < 0 ? x - 0.5 : x + 0.5); };
  const double wide = nearest(real * (i64{1} << (31 - integer_bits)));
  return Saturate<Raw>(nearest(wide / (1 << (31 - kValueBits<Raw>))));
}

template <class Raw>
Raw Product(Raw a, Raw b) {
  if constexpr (kSame<Raw, i16>) {
    return Saturate<i16>((a * b + (1 << 14)) >> 15);
  } else {
    return DoublingHighProduct(a, b);
  }
}

// value * 2^bits, saturated or rounded. It turns a Qn into a Q(n - bits).
template <class Raw>
Raw Shift(Raw value, int bits) {
  return bits < 0 ? RoundingShiftRight(value, -bits) : Saturate<Raw>(i64{value} << bits);
}

template <class Raw>
Raw Midpoint(Raw a, Raw b) {
  const i64 sum = i64{a} + b;
  return static_cast<Raw>((sum + (sum < 0 ? -1 : 1)) / 2);
}

// e^x as a Q0, for a Qn x <= 0.
template <class Raw>
Raw ExpOfNegative(Raw x, int integer_bits) {
  if (x == 0) return kHighest<Raw>;
  const int quarter_bit = kValueBits<Raw> - integer_bits - 2;
  const i32 quarter = 1 << quarter_bit;
  const Raw fraction = (x & (quarter - 1)) - quarter;

  // A Taylor series about -1/8 covers the part in [-1/4, 0).
  const Raw t = Shift(fraction, integer_bits) + Constant<Raw>(0.125);
  const Raw square = Product(t, t);
  const Raw high_terms = Product(square, t) + Shift(Product(square, square), -2);
  const Raw series = t + Shift<Raw>(square + Product(high_terms, Constant<Raw>(1.0 / 3)), -1);
  constexpr Raw kCentre = Constant<Raw>(0.8824969025845955);
  Raw result = Saturate<Raw>(i64{kCentre} + Product(kCentre, series));

  // Each bit of the whole quarters contributes a factor: e^(-1/4), e^(-1/2), e^-1 and so on.
  static constexpr Raw kFactors[] = {
      Constant<Raw>(0.7788007830714049),   Constant<Raw>(0.6065306597126334),
      Constant<Raw>(0.36787944117144233),  Constant<Raw>(0.1353352832366127),
      Constant<Raw>(0.01831563888873418),  Constant<Raw>(3.3546262790251185e-4),
      Constant<Raw>(1.1253517471925912e-7)};
  i32 quarters = (fraction - x) >> quarter_bit;
  for (const Raw factor : kFactors) {
    if (quarters & 1) result = Product(result, factor);
    quarters >>= 1;
  }
  return quarters ? 0 : result;
}

// 2 / (1 + x) as a Q2, for a Q0 x >= 0, by Newton's method.
template <class Raw>
Raw TwoOverOnePlus(Raw x) {
  const Raw divisor = Midpoint(x, kHighest<Raw>);
  Raw estimate = Constant<Raw>(48.0 / 17, 2) + Product(divisor, Constant<Raw>(-32.0 / 17, 2));
  for (int round = 0; round < 3; ++round) {
    const Raw error = Constant<Raw>(1, 2) - Product(divisor, estimate);
    estimate += Shift(Product(estimate, error), 2);
  }
  return estimate;
}

// 1 / (1 + x), from Q0 to Q0.
template <class Raw>
Raw OneOverOnePlus(Raw x) {
  return Shift(TwoOverOnePlus(x), 1);
}

// (1 - x) / (1 + x), from Q0 to Q0.
template <class Raw>
Raw OneMinusOverOnePlus(Raw x) {
  return Shift<Raw>(TwoOverOnePlus(x) - Constant<Raw>(1, 2), 2);
}

// 1 / x for a positive x with that many bits after the binary point.
inline Multiplier Reciprocal(u64 x, int fraction_bits) {
  const int leading_zeros = __builtin_clzll(x);
  const i32 after_leading_one = static_cast<i32>(x << leading_zeros >> 32) & INT32_MAX;
  return {OneOverOnePlus(after_leading_one), fraction_bits - (63 - leading_zeros)};
}

// 1 / sqrt(x) for an integer. Below 2 it is 1. The significand is not normalized.
inline Multiplier InverseSquareRoot(i32 x) {
  if (x <= 1) return {INT32_MAX, 0};
  // Powers of four bring x to between 2^27 and 2^29: to a Q3 in [1/4, 1) once it is halved.
  const int doublings = (__builtin_clz(x) - 1) / 2 - 1;
  const i32 normal = doublings < 0 ? x >> 2 : x << 2 * doublings;
  const i32 half = Shift(normal >> 1, -1);
  i32 root = Constant(1, 3);
  for (int round = 0; round < 5; ++round) {
    const i32 cube = Shift(Product(Product(root, root), root), 6);
    root = Shift(Product(Constant(1.5, 3), root) - Product(half, cube), 3);
  }
  const int exponent = doublings - 11;
  return {Product(root, Constant(0.7071067811865476)) << Max(exponent, 0), Min(exponent, 0)};
}

// The natural logarithm of a Q(input_bits) x >= 1, as a Q(output_bits).
inline i32 Log(i32 x, int input_bits, int output_bits) {
  constexpr double kFourthRootOf2 = 1.189207115002721;
  constexpr i32 kRootOfHalf = Constant(0.7071067811865476);
  constexpr i32 kCentre = Constant(1 / kFourthRootOf2);
  const int sum_bits = output_bits + 1;

  // x = r * 2^(power -+ 1/4) with r in [sqrt(1/2), 1). Of two candidates, the wrong one saturates.
  const auto quarters_to_power = [=](int quarters) { return Shift(quarters, 29 - sum_bits); };
  const int zeros = __builtin_clz(x), scaled_room = __builtin_clz(Product(x, kRootOfHalf)) - 1;
  const i32 r = Min(Shift(Product(x << (zeros - 1), kRootOfHalf), 1), Shift(x, scaled_room));
  const i32 power =
      quarters_to_power(Max(4 * (input_bits - zeros) + 1, 4 * (input_bits - scaled_room) - 1));

  // A rational function of r's distance from the middle of its interval.
  const i32 offset = 2 * (r - kCentre), square = Product(offset, offset);
  const i32 numerator =
      Product(offset, r) + Product(Product(offset, square), Constant(kFourthRootOf2 * 11 / 240));
  const i32 inner = Constant(2 / kFourthRootOf2 - kFourthRootOf2) + offset +
                    Product(square, Constant(kFourthRootOf2 / 20));
  const i32 denominator_minus_one =
      Product(Midpoint(r, kCentre), inner) + Product(offset, Constant(kFourthRootOf2 / 4));
  const i32 rest = Product(Shift(numerator, -sum_bits), OneOverOnePlus(denominator_minus_one));
  return Shift(Product(power, Constant(0.6931471805599453)) + rest, 1);
}

}  // namespace tftrim::q
