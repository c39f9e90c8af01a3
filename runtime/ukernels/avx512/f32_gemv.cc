#include "ukernels/avx512/simd.h"
#include "ukernels/generic/f32_gemv_loops.h"

namespace tftrim {

template <>
F32Gemv Microkernels<F32Gemv, kAvx512>() {
  return {GemvLoops<Avx512>::Multiply};
}

}  // namespace tftrim
