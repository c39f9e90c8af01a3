// Requantizes eight channels with NEON's rounding multiply and shift.
#pragma once

#include "ukernels/neon/simd.h"
#include "ukernels/requantization.h"

namespace tftrim {

struct NeonScaler {
  static constexpr int kLanes = 8;
  using I32 = Vector<int32_t, kLanes>;

  TFTRIM_INLINE static int16x4_t Scale(int32x4_t sums, int32x4_t significand, int32x4_t left,
                                       int32x4_t right) {
    const int32x4_t product = vqrdmulhq_s32(vshlq_s32(sums, left), significand);
    // The shift rounds halves up. One less sends negative ones away from zero, if there is a shift.
    const int32x4_t nudged = vqaddq_s32(product, vshrq_n_s32(vandq_s32(product, right), 31));
    return vqmovn_s32(vrshlq_s32(nudged, right));
  }

  // Calls `use(scale)`, where `scale(sums)` gives the bytes for the channels from `channel` on.
  template <class Use>
  TFTRIM_INLINE static void With(const Requantization& how, int channel, Use use) {
    const I32 significand = Load<I32>(how.significands + channel);
    const I32 exponent = Load<I32>(how.exponents + channel);
    const I32 left = __builtin_elementwise_max(exponent, I32(0)), right = exponent - left;
    const int16x8_t zero_point = vdupq_n_s16(how.zero_point);
    const int16x8_t low = vdupq_n_s16(how.low), high = vdupq_n_s16(how.high);
    use([=](I32 sums) TFTRIM_INLINED -> Vector<uint8_t, kLanes> {
      const int16x8_t scaled = vcombine_s16(Scale(sums.lo, significand.lo, left.lo, right.lo),
                                            Scale(sums.hi, significand.hi, left.hi, right.hi));
      const int16x8_t clamped = vminq_s16(vmaxq_s16(vqaddq_s16(scaled, zero_point), low), high);
      return vreinterpret_u8_s8(vmovn_s16(clamped));
    });
  }
};

}  // namespace tftrim
