#pragma once

#include <immintrin.h>

#include "ukernels/generic/vector.h"

namespace tftrim {

struct Avx2 : PortableSimd<8> {
  TFTRIM_INLINE static I32 AddPairProducts(I32 sum, I32 a, I32 b) {
    return sum + BitsAs<I32>(_mm256_madd_epi16(BitsAs<__m256i>(a), BitsAs<__m256i>(b)));
  }
};

}  // namespace tftrim
