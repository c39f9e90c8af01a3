#include "ukernels/generic/f32_gemm_tiles.h"
#include "ukernels/neon/simd.h"

namespace tftrim {

template <>
F32Gemm Microkernels<F32Gemm, kBaseline>() {
  return F32GemmTiles<Neon, NeonTiling>::Set();
}

}  // namespace tftrim
