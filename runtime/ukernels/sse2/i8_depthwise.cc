#include "ukernels/generic/i8_depthwise_math.h"
#include "ukernels/generic/pair_products.h"
#include "ukernels/generic/wide_scaler.h"
#include "ukernels/sse2/simd.h"

namespace tftrim {

template <>
I8Depthwise Microkernels<I8Depthwise, kBaseline>() {
  return DepthwiseSet<I8Depthwise, I8DepthwiseMath<Sse2, WideScaler<Sse2>, PairProduct<Sse2>>>();
}

}  // namespace tftrim
