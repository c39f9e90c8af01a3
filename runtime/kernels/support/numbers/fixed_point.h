// Multiplying integers by real numbers, rounding exactly as TensorFlow's reference kernels do.
#pragma once

#include "core/base.h"

namespace tftrim {

// a * b / 2^31, with halves rounded up. Saturates when both are INT32_MIN.
inline int32_t DoublingHighProduct(int32_t a, int32_t b) {
  const int64_t product = (int64_t{a} * b + (1 << 30)) >> 31;
  return static_cast<int32_t>(Min<int64_t>(product, INT32_MAX));
}

// value / 2^bits, with halves rounded away from zero. `bits` is from 0 to 31.
inline int32_t RoundingShiftRight(int32_t value, int bits) {
  if (bits == 0) return value;
  return static_cast<int32_t>((value + (int64_t{1} << (bits - 1)) - (value < 0)) >> bits);
}

// significand * 2^(exponent - 31), where the significand is 0 or has a magnitude from 2^30 up.
struct Multiplier {
  int32_t significand;
  int32_t exponent;

  // Zero for a factor that is tiny, infinite or NaN.
  static Multiplier Of(double factor) {
    const uint64_t bits = __builtin_bit_cast(uint64_t, factor);
    int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1022;
    const uint64_t fraction = (bits & ((uint64_t{1} << 52) - 1)) | uint64_t{1} << 52;
    uint32_t rounded = static_cast<uint32_t>((fraction + (1 << 21)) >> 22);
    if (rounded >> 31) {
      rounded >>= 1;
      ++exponent;
    }
    if (exponent < -31 || exponent > 1024) return {};
    return {static_cast<int32_t>(factor < 0 ? -rounded : rounded), Min(exponent, 31)};
  }

  // Rounds twice: after the product, and after the shift.
  int32_t Scale(int32_t value) const {
    const int32_t product = DoublingHighProduct(value << Max(exponent, 0), significand);
    return RoundingShiftRight(product, Max(-exponent, 0));
  }

  // For the 48-bit sums of 16-bit ops: the significand is cut to 16 bits, and rounding happens
  // once.
  int32_t ScaleWide(int64_t value) const {
    const int64_t reduced = Min<int64_t>((int64_t{significand} + (1 << 15)) >> 16, 0x7fff);
    const int shift = Max(15 - exponent, 1);
    return static_cast<int32_t>((value * reduced + (int64_t{1} << (shift - 1))) >> shift);
  }
};

}  // namespace tftrim
