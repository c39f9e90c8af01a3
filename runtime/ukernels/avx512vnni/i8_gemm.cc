#include "ukernels/avx512/simd.h"
#include "ukernels/generic/i8_gemm_tiles.h"

namespace tftrim {
namespace {

struct VnniDot : Avx512Tiling {
  using Sum = Avx512::I32;
  using Word = int32_t;
  using Element = uint8_t;
  static constexpr int kWeightBytes = sizeof(Sum);

  TFTRIM_INLINE static __m512i LoadWeights(const uint8_t* from) { return Load<__m512i>(from); }
  TFTRIM_INLINE static Sum MultiplyAdd(Sum sum, __m512i weights, Sum word) {
    return BitsAs<Sum>(_mm512_dpbusd_epi32(BitsAs<__m512i>(sum), BitsAs<__m512i>(word), weights));
  }
};

}  // namespace

template <>
I8Gemm Microkernels<I8Gemm, kAvx512Vnni>() {
  return I8GemmTiles<VnniDot>::Set();
}

}  // namespace tftrim
