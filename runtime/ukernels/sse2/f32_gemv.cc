#include "ukernels/generic/f32_gemv_loops.h"
#include "ukernels/sse2/simd.h"

namespace tftrim {

template <>
F32Gemv Microkernels<F32Gemv, kBaseline>() {
  return {GemvLoops<Sse2>::Multiply};
}

}  // namespace tftrim
