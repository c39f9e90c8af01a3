#include "ukernels/avx512/simd.h"
#include "ukernels/generic/f32_quantize_row.h"

namespace tftrim {

namespace {

struct Narrow {
  TFTRIM_INLINE static auto ToBytes(const Avx512::F32* steps, int32_t zero_point) {
    const auto pair = [&](int v) TFTRIM_INLINED {
      const __m512i words = _mm512_packs_epi32(_mm512_cvttps_epi32(HalfFurther(steps[v])),
                                               _mm512_cvttps_epi32(HalfFurther(steps[v + 1])));
      return _mm512_adds_epi16(words, _mm512_set1_epi16(zero_point));
    };
    // Packing stays within each 16 bytes.
    return BitsAs<Avx512::I32>(_mm512_packs_epi16(pair(0), pair(2))).s048c159d26ae37bf;
  }
};

}  // namespace

template <>
F32Quantize Microkernels<F32Quantize, kAvx512>() {
  return QuantizeRowMath<Avx512, Narrow>::Set();
}

}  // namespace tftrim
