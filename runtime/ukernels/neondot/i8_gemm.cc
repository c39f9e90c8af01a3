#include "ukernels/generic/i8_gemm_tiles.h"
#include "ukernels/neondot/dot.h"

namespace tftrim {

template <>
I8Gemm Microkernels<I8Gemm, kNeonDot>() {
  return I8GemmTiles<NeonDot>::Set();
}

}  // namespace tftrim
