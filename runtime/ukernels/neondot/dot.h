#pragma once

#include "ukernels/neon/simd.h"

namespace tftrim {

// Sums four products of signed bytes.
struct NeonDot : NeonTiling {
  using Sum = Neon::I32;
  using Word = int32_t;
  using Element = int8_t;
  static constexpr int kWeightBytes = sizeof(Sum);
  static constexpr int kBlockRows = 4;
  static constexpr int kChains = 1;  // The sum is forwarded at once.

  TFTRIM_INLINE static int8x16_t LoadWeights(const uint8_t* from) { return Load<int8x16_t>(from); }
  TFTRIM_INLINE static Sum MultiplyAdd(Sum sum, int8x16_t weights, Sum word) {
    return vdotq_s32(sum, weights, BitsAs<int8x16_t>(word));
  }
};

}  // namespace tftrim
