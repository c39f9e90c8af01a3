#include "ukernels/avx512vnni/dot.h"
#include "ukernels/generic/i8_gemm_tiles.h"

namespace tftrim {

template <>
I8Gemm Microkernels<I8Gemm, kAvx512Vnni>() {
  return I8GemmTiles<Avx512VnniDot>::Set();
}

}  // namespace tftrim
