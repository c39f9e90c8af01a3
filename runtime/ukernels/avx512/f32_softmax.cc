#include "ukernels/avx512/simd.h"
#include "ukernels/generic/f32_softmax_row.h"

namespace tftrim {

template <>
F32Softmax Microkernels<F32Softmax, kAvx512>() {
  return {SoftmaxRow<Avx512>};
}

}  // namespace tftrim
