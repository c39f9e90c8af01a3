#include "ukernels/avx2/simd.h"
#include "ukernels/generic/f32_depthwise_math.h"

namespace tftrim {

template <>
F32Depthwise Microkernels<F32Depthwise, kAvx2>() {
  return DepthwiseSet<F32Depthwise, F32DepthwiseMath<Avx2>>();
}

}  // namespace tftrim
