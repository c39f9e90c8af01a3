#include "ukernels/generic/f32_quantize_row.h"
#include "ukernels/neon/simd.h"

namespace tftrim {

namespace {

struct Narrow {
  TFTRIM_INLINE static int16x4_t Round(Neon::F32 steps) {
    return vqmovn_s32(vcvtq_s32_f32(HalfFurther(steps)));
  }

  TFTRIM_INLINE static int8x16_t ToBytes(const Neon::F32* steps, int32_t zero_point) {
    const auto pair = [&](int v) TFTRIM_INLINED {
      const int16x8_t words = vcombine_s16(Round(steps[v]), Round(steps[v + 1]));
      return vqmovn_s16(vqaddq_s16(words, vdupq_n_s16(zero_point)));
    };
    return vcombine_s8(pair(0), pair(2));
  }
};

}  // namespace

template <>
F32Quantize Microkernels<F32Quantize, kBaseline>() {
  return QuantizeRowMath<Neon, Narrow>::Set();
}

}  // namespace tftrim
