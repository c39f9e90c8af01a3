// Requantizes eight channels with NEON's rounding multiply and shift.
#pragma once

#include "ukernels/neon/simd.h"
#include "ukernels/requantization.h"

namespace tftrim {

struct NeonScaler {
  static constexpr int kLanes = 8;
  using I32 = Vector<int32_t, kLanes>;

  template <bool kIsRectifying>
  TFTRIM_INLINE static int16x4_t Scale(int32x4_t sums, int32x4_t significand, int32x4_t exponent) {
    if constexpr (kIsRectifying)
      return vqmovn_s32(vrshlq_s32(vqrdmulhq_s32(sums, significand), exponent));
    const int32x4_t left = vmaxq_s32(exponent, vdupq_n_s32(0)), right = exponent - left;
    const int32x4_t product = vqrdmulhq_s32(vshlq_s32(sums, left), significand);
    // The shift rounds halves up. One less sends negative ones away from zero, if there is a shift.
    const int32x4_t nudged = vqaddq_s32(product, vshrq_n_s32(vandq_s32(product, right), 31));
    return vqmovn_s32(vrshlq_s32(nudged, right));
  }

  // A function from sums to the bytes of the channels from `channel` on.
  template <bool kIsRectifying>
  TFTRIM_INLINE static auto Of(const Requantization& how, int channel) {
    const I32 significand = Load<I32>(how.significands + channel);
    const I32 exponent = Load<I32>(how.exponents + channel);
    const int16x8_t zero_point = vdupq_n_s16(how.zero_point);
    const int16x8_t low = vdupq_n_s16(how.low), high = vdupq_n_s16(how.high);
    return [=](I32 sums) TFTRIM_INLINED -> Vector<uint8_t, kLanes> {
      const int16x8_t scaled =
          vcombine_s16(Scale<kIsRectifying>(sums.lo, significand.lo, exponent.lo),
                       Scale<kIsRectifying>(sums.hi, significand.hi, exponent.hi));
      const int16x8_t clamped = vminq_s16(vmaxq_s16(vqaddq_s16(scaled, zero_point), low), high);
      return vreinterpret_u8_s8(vmovn_s16(clamped));
    };
  }

  template <class Use>
  TFTRIM_INLINE static void With(const Requantization& how, int channel, Use use) {
    if (how.is_rectifying) return use(Of<true>(how, channel));
    use(Of<false>(how, channel));
  }
};

}  // namespace tftrim
