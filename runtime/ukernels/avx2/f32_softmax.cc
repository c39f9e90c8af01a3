#include "ukernels/avx2/simd.h"
#include "ukernels/generic/f32_softmax_row.h"

namespace tftrim {

template <>
F32Softmax Microkernels<F32Softmax, kAvx2>() {
  return {SoftmaxRow<Avx2>};
}

}  // namespace tftrim
