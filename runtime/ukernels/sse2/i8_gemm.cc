#include "ukernels/generic/i8_gemm_tiles.h"
#include "ukernels/generic/pair_products.h"
#include "ukernels/sse2/simd.h"

namespace tftrim {

template <>
I8Gemm Microkernels<I8Gemm, kBaseline>() {
  return I8GemmTiles<PairDot<Sse2, 4>>::Set();
}

}  // namespace tftrim
