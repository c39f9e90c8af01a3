// Reads float16 values as float32.
#pragma once

#include "ukernels/generic/vector.h"

namespace tftrim {

template <int kLanes>
TFTRIM_INLINE Vector<float, kLanes> LoadHalves(const uint8_t* from) {
  using F32 = Vector<float, kLanes>;
#if defined(__F16C__) || defined(__aarch64__)
  return Convert<F32>(Load<Vector<_Float16, kLanes>>(from));
#else
  using I32 = Vector<int32_t, kLanes>;
  constexpr int32_t kRebias = (127 - 15) << 23;
  const I32 bits = Convert<I32>(Load<Vector<uint16_t, kLanes>>(from)), magnitude = bits & 0x7fff;
  const I32 normal = (magnitude << 13) + kRebias + ((magnitude >= 0x7c00) & kRebias);
  const I32 subnormal = BitsAs<I32>(Convert<F32>(magnitude) * 0x1p-24f);
  return BitsAs<F32>((magnitude < 0x400 ? subnormal : normal) | (bits & 0x8000) << 16);
#endif
}

}  // namespace tftrim
