#include "ukernels/generic/i8_gemm_tiles.h"
#include "ukernels/neoni8mm/dot.h"

namespace tftrim {

template <>
I8Gemm Microkernels<I8Gemm, kNeonI8mm>() {
  return I8GemmTiles<NeonI8mmDot<false>>::Set();
}

}  // namespace tftrim
