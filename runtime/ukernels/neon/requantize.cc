#include "ukernels/generic/requantize_block.h"
#include "ukernels/neon/scaler.h"

namespace tftrim {

template <>
Requantize Microkernels<Requantize, kBaseline>() {
  return {RequantizeBlock<Neon, NeonScaler>};
}

}  // namespace tftrim
