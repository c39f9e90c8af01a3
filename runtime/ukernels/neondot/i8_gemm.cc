#include "ukernels/generic/i8_gemm_tiles.h"
#include "ukernels/neon/simd.h"

namespace tftrim {
namespace {

struct SignedDot : NeonTiling {
  using Sum = Neon::I32;
  using Word = int32_t;
  using Element = int8_t;
  static constexpr int kWeightBytes = sizeof(Sum);

  TFTRIM_INLINE static int8x16_t LoadWeights(const uint8_t* from) { return Load<int8x16_t>(from); }
  TFTRIM_INLINE static Sum MultiplyAdd(Sum sum, int8x16_t weights, Sum word) {
    return vdotq_s32(sum, weights, BitsAs<int8x16_t>(word));
  }
};

}  // namespace

template <>
I8Gemm Microkernels<I8Gemm, kNeonDot>() {
  return I8GemmTiles<SignedDot>::Set();
}

}  // namespace tftrim
