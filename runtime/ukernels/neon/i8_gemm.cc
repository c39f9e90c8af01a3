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

  struct Pair {
    int16x4_t first, second;
  };
  TFTRIM_INLINE static Pair Lane(Sum words, int index) {
    const int16x8_t elements = BitsAs<int16x8_t>(words);
    return {vdup_n_s16(elements[2 * index]), vdup_n_s16(elements[2 * index + 1])};
  }

  TFTRIM_INLINE static Sum MultiplyAdd(Sum sum, int16x8_t weights, Pair pair) {
    sum = vmlal_s16(sum, vget_low_s16(weights), pair.first);
    // Or the compiler sums the products apart, at the cost of an addition and a register.
    asm("" : "+w"(sum));
    return vmlal_s16(sum, vget_high_s16(weights), pair.second);
  }
};

}  // namespace

template <>
I8Gemm Microkernels<I8Gemm, kBaseline>() {
  return I8GemmTiles<WideningDot>::Set();
}

}  // namespace tftrim
