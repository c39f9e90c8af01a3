#include "ukernels/generic/requantize_block.h"
#include "ukernels/generic/wide_scaler.h"
#include "ukernels/sse2/simd.h"

namespace tftrim {

template <>
Requantize Microkernels<Requantize, kBaseline>() {
  return {RequantizeBlock<Sse2, WideScaler<Sse2>>};
}

}  // namespace tftrim
