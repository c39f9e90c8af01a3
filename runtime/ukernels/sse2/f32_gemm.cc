#include "ukernels/generic/f32_gemm_tiles.h"
#include "ukernels/sse2/simd.h"

namespace tftrim {

template <>
F32Gemm Microkernels<F32Gemm, kBaseline>() {
  return F32GemmTiles<Sse2, NarrowTiling<4>>::Set();
}

}  // namespace tftrim
