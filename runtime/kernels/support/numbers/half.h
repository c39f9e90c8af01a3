// The 16-bit floats, which are stored narrow and computed as float32.
#pragma once

#include "kernels/support/numbers/element_types.h"

namespace tftrim {

inline u32 BitsOf(f32 value) { return __builtin_bit_cast(u32, value); }
inline f32 FloatWithBits(u32 bits) { return __builtin_bit_cast(f32, bits); }

// Other types are computed as they are stored.
template <class T>
constexpr T Widen(T value) {
  return value;
}

inline f32 Widen(bf16 value) { return FloatWithBits(u32{value.data} << 16); }

// Has no branch, and no subnormal float32 on the way, which 32-bit Arm's vectors would flush.
[[gnu::always_inline]] inline f32 Widen(f16 value) {
  constexpr u32 kRebias = (127 - 15) << 23;
  const i32 magnitude = value.data & 0x7fff;
  const u32 normal = (magnitude << 13) + kRebias + (magnitude >= 0x7c00 ? kRebias : 0);
  const u32 subnormal = BitsOf(static_cast<f32>(magnitude) * 0x1p-24f);
  return FloatWithBits((magnitude < 0x400 ? subnormal : normal) | (value.data & 0x8000u) << 16);
}

template <class T>
using Wide = decltype(Widen(T{}));

// To the nearest, with ties to even.
template <class T>
constexpr T Narrow(Wide<T> value) {
  return value;
}

template <>
[[gnu::always_inline]] inline bf16 Narrow<bf16>(f32 value) {
  const u32 bits = BitsOf(value);
  const u32 rounded = value != value ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1);
  return {static_cast<u16>(rounded >> 16)};
}

// Has no branch either.
template <>
[[gnu::always_inline]] inline f16 Narrow<f16>(f32 value) {
  const f32 magnitude = __builtin_fabsf(value);
  const u32 bits = BitsOf(magnitude);
  // Beside 0.5, the last bit of a float32 is worth one subnormal step.
  const u32 subnormal = BitsOf(magnitude + 0.5f) - BitsOf(0.5f);
  const u32 normal = (bits - ((127 - 15) << 23) + 0xfff + (bits >> 13 & 1)) >> 13;
  const u32 beyond = value != value ? 0x7e00 : 0x7c00;
  const u32 narrow = magnitude < 0x1p-14f ? subnormal : magnitude < 0x1p16f ? normal : beyond;
  return {static_cast<u16>(narrow | (BitsOf(value) >> 16 & 0x8000))};
}

}  // namespace tftrim
