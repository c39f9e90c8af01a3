#include "ukernels/generic/f32_norm_row.h"
#include "ukernels/sse2/simd.h"

namespace tftrim {

template <>
F32Norm Microkernels<F32Norm, kBaseline>() {
  return {NormalizeRow<Sse2>};
}

}  // namespace tftrim
