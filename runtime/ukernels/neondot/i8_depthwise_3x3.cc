#include "ukernels/generic/depthwise_3x3_row.h"
#include "ukernels/neon/scaler.h"

namespace tftrim {
namespace {

struct NeonQuad {
  using Bytes = Vector<uint8_t, 16>;
  using I32 = Neon::I32;
  static constexpr bool kHasMasks = false;

  TFTRIM_INLINE static Bytes LoadBytes(const uint8_t* from, int) { return Load<Bytes>(from); }
  TFTRIM_INLINE static void StoreBytes(uint8_t* to, Bytes bytes, int) { Store(to, bytes); }

  TFTRIM_INLINE static void Interleave(Bytes a, Bytes b, Bytes c, I32* quarters) {
    const uint8x16x2_t upper = vzipq_u8(a, b), lower = vzipq_u8(c, c);
    TFTRIM_UNROLLED
    for (int half = 0; half < 2; ++half) {
      const uint16x8x2_t words =
          vzipq_u16(BitsAs<uint16x8_t>(upper.val[half]), BitsAs<uint16x8_t>(lower.val[half]));
      quarters[2 * half] = BitsAs<I32>(words.val[0]);
      quarters[2 * half + 1] = BitsAs<I32>(words.val[1]);
    }
  }

  TFTRIM_INLINE static I32 Dot(I32 sum, I32 inputs, I32 weights) {
    return vdotq_s32(sum, BitsAs<int8x16_t>(inputs), BitsAs<int8x16_t>(weights));
  }

  template <class Use>
  TFTRIM_INLINE static void WithScalers(const int32_t* block, const I8Depthwise3x3::Params& params,
                                        Use use) {
    Requantization how = params.output;
    how.significands = block + I8Depthwise3x3::kSignificands * 16;
    how.exponents = block + I8Depthwise3x3::kExponents * 16;
    const auto use_both = [&](auto first, auto second) TFTRIM_INLINED {
      use([&](const I32* sums) TFTRIM_INLINED -> Bytes {
        return vcombine_u8(first(Load<NeonScaler::I32>(sums)),
                           second(Load<NeonScaler::I32>(sums + 2)));
      });
    };
    if (how.is_rectifying)
      return use_both(NeonScaler::Of<true>(how, 0), NeonScaler::Of<true>(how, 8));
    use_both(NeonScaler::Of<false>(how, 0), NeonScaler::Of<false>(how, 8));
  }
};

}  // namespace

template <>
I8Depthwise3x3 Microkernels<I8Depthwise3x3, kNeonDot>() {
  return {16, 16, false, false, Depthwise3x3Row<NeonQuad>::Run};
}

}  // namespace tftrim
