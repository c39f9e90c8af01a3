// Integer products on x86's one 16-bit multiply-add, which sums neighbouring pairs.
// `Simd::AddPairProducts(sum, a, b)` is that instruction.
#pragma once

#include "ukernels/generic/word_tile.h"

namespace tftrim {

// For a matrix product: two elements of a row in each step.
template <class Simd, int kRows>
struct PairDot : NarrowTiling<kRows> {
  using Sum = typename Simd::I32;
  using Word = int32_t;
  using Element = int16_t;
  static constexpr int kWeightBytes = 2 * Simd::kLanes;
  static constexpr int kBlockRows = 4;

  TFTRIM_INLINE static Sum LoadWeights(const uint8_t* from) {
    const auto bytes = Load<Vector<int8_t, kWeightBytes>>(from);
    return BitsAs<Sum>(Convert<Vector<int16_t, kWeightBytes>>(bytes));
  }
  TFTRIM_INLINE static Sum MultiplyAdd(Sum sum, Sum weights, Sum word) {
    return Simd::AddPairProducts(sum, weights, word);
  }
};

// For a depthwise convolution: the upper half of each weight's pair is zero.
template <class Simd>
struct PairProduct {
  using Operand = typename Simd::I32;
  static constexpr int kPixels = 8;

  TFTRIM_INLINE static Operand Weights(Vector<int16_t, Simd::kLanes> weights) {
    return Convert<Operand>(BitsAs<Vector<uint16_t, Simd::kLanes>>(weights));
  }
  TFTRIM_INLINE static Operand MultiplyAdd(Operand sum, Operand weights, Operand input) {
    return Simd::AddPairProducts(sum, weights, input);
  }
};

}  // namespace tftrim
