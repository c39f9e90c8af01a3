#include "ukernels/avx2/simd.h"
#include "ukernels/generic/f32_gemm_tiles.h"

namespace tftrim {

template <>
F32Gemm Microkernels<F32Gemm, kAvx2>() {
  return F32GemmTiles<Avx2, NarrowTiling<6>>::Set();
}

}  // namespace tftrim
