#include "ukernels/avx2/simd.h"
#include "ukernels/generic/f32_quantize_row.h"

namespace tftrim {

namespace {

struct Narrow {
  TFTRIM_INLINE static auto ToBytes(const Avx2::F32* steps, int32_t zero_point) {
    const auto pair = [&](int v) TFTRIM_INLINED {
      const __m256i words = _mm256_packs_epi32(_mm256_cvttps_epi32(HalfFurther(steps[v])),
                                               _mm256_cvttps_epi32(HalfFurther(steps[v + 1])));
      return _mm256_adds_epi16(words, _mm256_set1_epi16(zero_point));
    };
    // Packing stays within each 16 bytes.
    return BitsAs<Avx2::I32>(_mm256_packs_epi16(pair(0), pair(2))).s04152637;
  }
};

}  // namespace

template <>
F32Quantize Microkernels<F32Quantize, kAvx2>() {
  return QuantizeRowMath<Avx2, Narrow>::Set();
}

}  // namespace tftrim
