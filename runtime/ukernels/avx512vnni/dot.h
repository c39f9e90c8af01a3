#pragma once

#include "ukernels/avx512/simd.h"

namespace tftrim {

// Sums four products of an unsigned and a signed byte.
struct Avx512VnniDot : Avx512Tiling {
  using Sum = Avx512::I32;
  using Word = int32_t;
  using Element = uint8_t;
  static constexpr int kWeightBytes = sizeof(Sum);
  static constexpr int kBlockRows = 6;

  TFTRIM_INLINE static __m512i LoadWeights(const uint8_t* from) { return Load<__m512i>(from); }
  TFTRIM_INLINE static Sum MultiplyAdd(Sum sum, __m512i weights, Sum word) {
    return BitsAs<Sum>(_mm512_dpbusd_epi32(BitsAs<__m512i>(sum), BitsAs<__m512i>(word), weights));
  }
};

}  // namespace tftrim
