// Integers of 2 and 4 bits, packed from the low end of each byte.
#pragma once

#include "kernels/support/numbers/range.h"

namespace tftrim {

template <class T>
inline constexpr bool kIsPacked = kSame<T, i2> || kSame<T, i4> || kSame<T, u4>;

template <class T>
struct Packed {
  static constexpr int kBits = kSame<T, i2> ? 2 : 4;
  static constexpr int kPerByte = 8 / kBits;
  static constexpr i32 kMask = (1 << kBits) - 1;
  static constexpr i32 kLow = kSame<T, u4> ? 0 : -(1 << (kBits - 1));
  static constexpr Range<i32> kRange{kLow, kLow + kMask};

  static i32 At(const u8* bytes, unsigned index) {
    const i32 field = bytes[index / kPerByte] >> (index % kPerByte * kBits);
    return ((field - kLow) & kMask) + kLow;
  }

  // Elements must be written in order: the first of a byte clears the others.
  static void Append(u8* bytes, unsigned index, i32 value) {
    const int shift = index % kPerByte * kBits;
    u8& byte = bytes[index / kPerByte];
    byte = (shift ? byte : 0) | (value & kMask) << shift;
  }
};

}  // namespace tftrim
