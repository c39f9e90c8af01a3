#pragma once

#include <emmintrin.h>

#include "ukernels/generic/vector.h"

namespace tftrim {

struct Sse2 : PortableSimd<4> {
  TFTRIM_INLINE static I32 AddPairProducts(I32 sum, I32 a, I32 b) {
    return sum + BitsAs<I32>(_mm_madd_epi16(BitsAs<__m128i>(a), BitsAs<__m128i>(b)));
  }
};

}  // namespace tftrim
