#include "ukernels/avx512/simd.h"
#include "ukernels/generic/requantize_block.h"
#include "ukernels/generic/wide_scaler.h"

namespace tftrim {

template <>
Requantize Microkernels<Requantize, kAvx512>() {
  return {RequantizeBlock<Avx512, WideScaler<Avx512>>};
}

}  // namespace tftrim
