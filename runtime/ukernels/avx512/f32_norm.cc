#include "ukernels/avx512/simd.h"
#include "ukernels/generic/f32_norm_row.h"

namespace tftrim {

template <>
F32Norm Microkernels<F32Norm, kAvx512>() {
  return {NormalizeRow<Avx512>};
}

}  // namespace tftrim
