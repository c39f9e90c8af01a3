#include "ukernels/avx512/simd.h"
#include "ukernels/generic/i8_depthwise_math.h"
#include "ukernels/generic/pair_products.h"
#include "ukernels/generic/wide_scaler.h"

namespace tftrim {
namespace {

struct Vnni : Avx512 {
  TFTRIM_INLINE static I32 AddPairProducts(I32 sum, I32 a, I32 b) {
    return BitsAs<I32>(
        _mm512_dpwssd_epi32(BitsAs<__m512i>(sum), BitsAs<__m512i>(a), BitsAs<__m512i>(b)));
  }
};

}  // namespace

template <>
I8Depthwise Microkernels<I8Depthwise, kAvx512Vnni>() {
  return DepthwiseSet<I8Depthwise, I8DepthwiseMath<Vnni, WideScaler<Vnni>, PairProduct<Vnni>>>();
}

}  // namespace tftrim
