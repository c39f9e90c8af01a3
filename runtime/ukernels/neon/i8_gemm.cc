#include "ukernels/generic/i8_gemm_tiles.h"
#include "ukernels/neon/dots.h"

namespace tftrim {

template <>
I8Gemm Microkernels<I8Gemm, kBaseline, kAboveLowest>() {
  return I8GemmTiles<AboveLowestDot, false>::Set();
}

template <>
I8Gemm Microkernels<I8Gemm, kBaseline>() {
  return I8GemmTiles<WideningDot>::Set();
}

}  // namespace tftrim
