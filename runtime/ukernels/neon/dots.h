// Integer products on plain NEON.
#pragma once

#include "ukernels/generic/short_tile.h"
#include "ukernels/neon/simd.h"

namespace tftrim {

// For any weights: both sides are widened to 16 bits.
struct WideningDot : NeonTiling {
  using Sum = Neon::I32;
  using Word = int32_t;
  using Element = int16_t;
  static constexpr int kWeightBytes = 8;
  static constexpr int kBlockRows = Neon::kRegisters / 8;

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

// Multiplies eight bytes at a time. Two products fit 16 bits unless a weight is -128, and sixteen
// do if the weights have four bits.
template <int kStepsThatFit, int kTileVectors>
struct ByteDot {
  template <class Dot, int kRows, int kVectors>
  using Tile = ShortTile<Dot, kRows, kVectors>;
  using Sum = Neon::I32;
  using Short = int16x8_t;
  using Word = int16_t;
  using Element = int8_t;
  static constexpr int kWeightBytes = 8;
  static constexpr int kShortSteps = kStepsThatFit;
  static constexpr int kWordsPerLoad = 4;
  static constexpr int kVectors = kTileVectors;
  static constexpr int kBlockRows = Neon::kRegisters / 8;
  // Four rows of the widest tile would spill.
  static constexpr int RowsFor(int vectors) { return Min(Neon::kRegisters / 8, 12 / vectors); }

  TFTRIM_INLINE static int8x8_t LoadWeights(const uint8_t* from) { return Load<int8x8_t>(from); }
  TFTRIM_INLINE static int8x8_t Lane(Vector<Word, 4> words, int index) {
    return vreinterpret_s8_s16(vdup_n_s16(words[index]));
  }
  TFTRIM_INLINE static Short Multiply(int8x8_t weights, int8x8_t pairs) {
    Short products = vmull_s8(weights, pairs);
    asm("" : "+w"(products));  // Or the compiler may reorder the chain, and spill.
    return products;
  }
  TFTRIM_INLINE static Short MultiplyAdd(Short sum, int8x8_t weights, int8x8_t pairs) {
    sum = vmlal_s8(sum, weights, pairs);
    asm("" : "+w"(sum));
    return sum;
  }
  TFTRIM_INLINE static Sum AddPairs(Sum sum, Short pairs) {
    sum = vpadalq_s16(sum, pairs);
    asm("" : "+w"(sum));  // As above.
    return sum;
  }
};

using AboveLowestDot = ByteDot<2, 4>;
using FourBitDot = ByteDot<16, 2>;

}  // namespace tftrim
