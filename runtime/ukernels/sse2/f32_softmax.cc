#include "ukernels/generic/f32_softmax_row.h"
#include "ukernels/sse2/simd.h"

namespace tftrim {

template <>
F32Softmax Microkernels<F32Softmax, kBaseline>() {
  return {SoftmaxRow<Sse2>};
}

}  // namespace tftrim
