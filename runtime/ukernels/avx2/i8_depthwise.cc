#include "ukernels/avx2/simd.h"
#include "ukernels/generic/i8_depthwise_math.h"
#include "ukernels/generic/pair_products.h"
#include "ukernels/generic/wide_scaler.h"

namespace tftrim {

template <>
I8Depthwise Microkernels<I8Depthwise, kAvx2>() {
  return DepthwiseSet<I8Depthwise, I8DepthwiseMath<Avx2, WideScaler<Avx2>, PairProduct<Avx2>>>();
}

}  // namespace tftrim
