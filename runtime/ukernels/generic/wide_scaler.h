// Requantizes a vector of channels by 64-bit products, for processors without a rounding multiply.
#pragma once

#include "ukernels/generic/vector.h"
#include "ukernels/requantization.h"

namespace tftrim {

template <class Simd>
struct WideScaler {
  static constexpr int kLanes = Simd::kLanes;
  using I32 = typename Simd::I32;
  using I64 = Vector<int64_t, kLanes / 2>;
  using U64 = Vector<uint64_t, kLanes / 2>;

  // These two give a function that scales sums, with no clamp or zero point.

  TFTRIM_INLINE static auto General(I32 significand, I32 exponent) {
    const I32 left = __builtin_elementwise_max(exponent, I32(0)), right = left - exponent;
    const I32 lost_bits = (I32(1) << right) - 1;
    return [=](I32 sums) TFTRIM_INLINED {
      sums <<= left;
      const I32 product = HighHalves((Even(sums) * Even(significand) + (1 << 30)) << 1,
                                     (Odd(sums) * Odd(significand) + (1 << 30)) << 1);
      // A comparison gives -1 where it holds.
      const I32 rounds_up = (product & lost_bits) > (lost_bits >> 1) - (product >> 31);
      return (product >> right) - rounds_up;
    };
  }

  // For sums above 0, both roundings are one addition before one shift.
  TFTRIM_INLINE static auto Rectifying(I32 significand, I32 exponent) {
    const I32 rest = -1 - exponent;
    const I64 even_half = BitsAs<I64>(U64(1u << 31) << (BitsAs<U64>(rest) & 31)) + (1 << 30);
    const I64 odd_half = BitsAs<I64>(U64(1u << 31) << (BitsAs<U64>(rest) >> 32)) + (1 << 30);
    return [=](I32 sums) TFTRIM_INLINED {
      return HighHalves(Even(sums) * Even(significand) + even_half,
                        Odd(sums) * Odd(significand) + odd_half) >>
             rest;
    };
  }

  // Calls `use(scale)`, where `scale(sums)` gives the bytes for the channels from `channel` on.
  template <class Use>
  TFTRIM_INLINE static void With(const Requantization& how, int channel, Use use) {
    const I32 significand = Load<I32>(how.significands + channel);
    const I32 exponent = Load<I32>(how.exponents + channel);
    const I32 low = how.low - how.zero_point, high = how.high - how.zero_point;
    const I32 zero_point = how.zero_point;
    const auto use_narrowed = [&](auto scale) TFTRIM_INLINED {
      use([=](I32 sums) TFTRIM_INLINED {
        const I32 clamped =
            __builtin_elementwise_min(__builtin_elementwise_max(scale(sums), low), high);
        return Convert<Vector<uint8_t, kLanes>>(clamped + zero_point);
      });
    };
    if (how.is_rectifying) return use_narrowed(Rectifying(significand, exponent));
    use_narrowed(General(significand, exponent));
  }

  TFTRIM_INLINE static I64 Even(I32 vector) { return BitsAs<I64>(vector) << 32 >> 32; }
  TFTRIM_INLINE static I64 Odd(I32 vector) { return BitsAs<I64>(vector) >> 32; }

  TFTRIM_INLINE static I32 HighHalves(I64 even, I64 odd) {
    I32 halves;
    TFTRIM_UNROLLED
    for (int lane = 0; lane < kLanes; ++lane) {
      halves[lane] = BitsAs<I32>(lane % 2 ? odd : even)[lane | 1];
    }
    return halves;
  }
};

}  // namespace tftrim
