#include "ukernels/avx2/simd.h"
#include "ukernels/generic/f32_gemv_loops.h"

namespace tftrim {

template <>
F32Gemv Microkernels<F32Gemv, kAvx2>() {
  return {GemvLoops<Avx2>::Multiply};
}

}  // namespace tftrim
