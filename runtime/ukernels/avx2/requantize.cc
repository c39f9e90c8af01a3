#include "ukernels/avx2/simd.h"
#include "ukernels/generic/requantize_block.h"
#include "ukernels/generic/wide_scaler.h"

namespace tftrim {

template <>
Requantize Microkernels<Requantize, kAvx2>() {
  return {RequantizeBlock<Avx2, WideScaler<Avx2>>};
}

}  // namespace tftrim
