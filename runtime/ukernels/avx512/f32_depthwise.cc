#include "ukernels/avx512/simd.h"
#include "ukernels/generic/f32_depthwise_math.h"

namespace tftrim {

template <>
F32Depthwise Microkernels<F32Depthwise, kAvx512>() {
  return DepthwiseSet<F32Depthwise, F32DepthwiseMath<Avx512>>();
}

}  // namespace tftrim
