#include "ukernels/generic/f32_gemv_loops.h"
#include "ukernels/neon/simd.h"

namespace tftrim {

template <>
F32Gemv Microkernels<F32Gemv, kBaseline>() {
  return {GemvLoops<Neon>::Multiply};
}

}  // namespace tftrim
