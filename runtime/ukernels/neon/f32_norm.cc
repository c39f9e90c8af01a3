#include "ukernels/generic/f32_norm_row.h"
#include "ukernels/neon/simd.h"

namespace tftrim {

template <>
F32Norm Microkernels<F32Norm, kBaseline>() {
  return {NormalizeRow<Neon>};
}

}  // namespace tftrim
