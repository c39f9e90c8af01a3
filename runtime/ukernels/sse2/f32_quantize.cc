#include "ukernels/generic/f32_quantize_row.h"
#include "ukernels/sse2/simd.h"

namespace tftrim {

namespace {

struct Narrow {
  TFTRIM_INLINE static auto ToBytes(const Sse2::F32* steps, int32_t zero_point) {
    const auto pair = [&](int v) TFTRIM_INLINED {
      const __m128i words = _mm_packs_epi32(_mm_cvttps_epi32(HalfFurther(steps[v])),
                                            _mm_cvttps_epi32(HalfFurther(steps[v + 1])));
      return _mm_adds_epi16(words, _mm_set1_epi16(zero_point));
    };
    return _mm_packs_epi16(pair(0), pair(2));
  }
};

}  // namespace

template <>
F32Quantize Microkernels<F32Quantize, kBaseline>() {
  return QuantizeRowMath<Sse2, Narrow>::Set();
}

}  // namespace tftrim
