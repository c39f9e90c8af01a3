#include "ukernels/avx512/simd.h"
#include "ukernels/generic/f32_gemm_tiles.h"

namespace tftrim {

template <>
F32Gemm Microkernels<F32Gemm, kAvx512>() {
  return F32GemmTiles<Avx512, Avx512Tiling>::Set();
}

}  // namespace tftrim
