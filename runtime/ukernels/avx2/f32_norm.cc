#include "ukernels/avx2/simd.h"
#include "ukernels/generic/f32_norm_row.h"

namespace tftrim {

template <>
F32Norm Microkernels<F32Norm, kAvx2>() {
  return {NormalizeRow<Avx2>};
}

}  // namespace tftrim
