#include "ukernels/generic/f32_softmax_row.h"
#include "ukernels/neon/simd.h"

namespace tftrim {

template <>
F32Softmax Microkernels<F32Softmax, kBaseline>() {
  return {SoftmaxRow<Neon>};
}

}  // namespace tftrim
