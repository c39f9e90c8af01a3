#include "ukernels/avx2/simd.h"
#include "ukernels/generic/dynamic_tiles.h"
#include "ukernels/generic/pair_products.h"
#include "ukernels/generic/short_tile.h"

namespace tftrim {

namespace {

// Sums pairs of an unsigned byte times a four-bit weight. Eight such sums fit 16 bits.
struct FourBitDot : NarrowTiling<4> {
  template <class Dot, int kRows, int kVectors>
  using Tile = ShortTile<Dot, kRows, kVectors>;
  using Sum = Avx2::I32;
  using Short = __m256i;
  using Word = int32_t;
  using Element = uint8_t;
  static constexpr int kWeightBytes = sizeof(Sum);
  static constexpr int kShortSteps = 8;
  static constexpr int kBlockRows = 4;

  TFTRIM_INLINE static __m256i LoadWeights(const uint8_t* from) { return Load<__m256i>(from); }
  TFTRIM_INLINE static Short Multiply(__m256i weights, Sum word) {
    return _mm256_maddubs_epi16(BitsAs<__m256i>(word), weights);
  }
  TFTRIM_INLINE static Short MultiplyAdd(Short sum, __m256i weights, Sum word) {
    sum = _mm256_add_epi16(sum, Multiply(weights, word));
    // Or the compiler does all the multiplies first, and spills them.
    asm volatile("" : "+x"(sum));
    return sum;
  }
  TFTRIM_INLINE static Sum AddPairs(Sum sum, Short pairs) {
    return sum + BitsAs<Sum>(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
  }
};

}  // namespace

TFTRIM_NARROW_DYNAMIC_ROWS(kAvx2, kFourBits, Avx2, FourBitDot)
TFTRIM_DYNAMIC_ROW(kAvx2, kAnyByte, 8, false, Avx2, PairDot<Avx2, 6>)

}  // namespace tftrim
