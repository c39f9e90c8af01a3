#include "ukernels/generic/i8_gemm_tiles.h"
#include "ukernels/neon/simd.h"

namespace tftrim {
namespace {

struct WideningDot : NeonTiling {
  using Sum = Neon::I32;
  using Word = int32_t;
  using Element = int16_t;
  static constexpr int kWeightBytes = 8;

  // The four columns' first weights, then their second.
  TFTRIM_INLINE static int16x8_t LoadWeights(const uint8_t* from) {
    const int8x8_t pairs = Load<int8x8_t>(from);
    return vmovl_s8(__builtin_shufflevector(pairs, pairs, 0, 2, 4, 6, 1, 3, 5, 7));
  }
  TFTRIM_INLINE static Sum MultiplyAdd(Sum sum, int16x8_t weights, Sum word) {
    const int16x4_t pair = vget_low_s16(BitsAs<int16x8_t>(word));
    sum = vmlal_lane_s16(sum, vget_low_s16(weights), pair, 0);
    return vmlal_lane_s16(sum, vget_high_s16(weights), pair, 1);
  }
};

}  // namespace

template <>
I8Gemm Microkernels<I8Gemm, kBaseline>() {
  return I8GemmTiles<WideningDot>::Set();
}

}  // namespace tftrim
