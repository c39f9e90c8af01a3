#include "ukernels/generic/f32_depthwise_math.h"
#include "ukernels/sse2/simd.h"

namespace tftrim {

template <>
F32Depthwise Microkernels<F32Depthwise, kBaseline>() {
  return DepthwiseSet<F32Depthwise, F32DepthwiseMath<Sse2>>();
}

}  // namespace tftrim
