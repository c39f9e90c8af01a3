#include "ukernels/avx2/simd.h"
#include "ukernels/generic/i8_gemm_tiles.h"
#include "ukernels/generic/pair_products.h"

namespace tftrim {

template <>
I8Gemm Microkernels<I8Gemm, kAvx2>() {
  return I8GemmTiles<PairDot<Avx2, 6>>::Set();
}

}  // namespace tftrim
