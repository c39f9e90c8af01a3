// Arm's matrix multiply, which takes 8 bytes of two rows and of two columns, and gives four sums.
#pragma once

#include "ukernels/neon/simd.h"

namespace tftrim {

// For two rows and a vector of columns, the even row's sums hold the first two columns of both
// rows, and the odd row's the other two.
template <class Dot, int kRows, int kVectors>
struct NeonI8mmTile {
  static constexpr int kRowsTogether = 2;
  static constexpr int kSteps = 2;

  template <class V>
  TFTRIM_INLINE static V LowHalves(V a, V b) {
    return BitsAs<V>(vzip1q_u64(BitsAs<uint64x2_t>(a), BitsAs<uint64x2_t>(b)));
  }
  template <class V>
  TFTRIM_INLINE static V HighHalves(V a, V b) {
    return BitsAs<V>(vzip2q_u64(BitsAs<uint64x2_t>(a), BitsAs<uint64x2_t>(b)));
  }

  template <int kCount>
  TFTRIM_INLINE static int8x16_t LoadPair(const uint8_t* const* two_rows, size_t at, int step) {
    if constexpr (Dot::kRowsAreInterleaved) {
      return Load<int8x16_t>(two_rows[0] + at + step * 16);
    } else if constexpr (kCount == 1) {
      return vcombine_s8(Load<int8x8_t>(two_rows[0] + at), Load<int8x8_t>(two_rows[1] + at));
    } else {
      const auto load = [&](int r) TFTRIM_INLINED {
        return Load<int8x16_t>(two_rows[r] + at + step / 2 * 16);
      };
      return step % 2 ? HighHalves(load(0), load(1)) : LowHalves(load(0), load(1));
    }
  }

  template <int kCount, class Weights>
  TFTRIM_INLINE void Add(const uint8_t* const* rows, size_t at, Weights weights) {
    ForEachSum<kCount, kVectors>([&](int step, int v) TFTRIM_INLINED {
      const int8x16x2_t columns = weights(step, v);
      TFTRIM_UNROLLED
      for (int r = 0; r < kRows; ++r) {
        const int8x16_t pair = LoadPair<kCount>(rows + r / 2 * 2, at, step);
        sums[r][v] = vmmlaq_s32(sums[r][v], pair, columns.val[r % 2]);
      }
    });
  }

  TFTRIM_INLINE void Finish() {}

  template <class Columns>
  TFTRIM_INLINE static Columns Arranged(Columns columns, int row) {
    return row % 2 ? HighHalves(columns, columns) : LowHalves(columns, columns);
  }

  template <class V>
  TFTRIM_INLINE static void ToRows(V (&values)[kRows][kVectors]) {
    ForEachSum<kRows / 2, kVectors>([&](int pair, int v) TFTRIM_INLINED {
      const V left = values[2 * pair][v], right = values[2 * pair + 1][v];
      values[2 * pair][v] = LowHalves(left, right);
      values[2 * pair + 1][v] = HighHalves(left, right);
    });
  }

  Neon::I32 sums[kRows][kVectors];
};

template <bool kInterleaved>
struct NeonI8mmDot {
  template <class Dot, int kRows, int kVectors>
  using Tile = NeonI8mmTile<Dot, kRows, kVectors>;
  using Sum = Neon::I32;
  using Word = int64_t;
  using Element = int8_t;
  static constexpr bool kRowsAreInterleaved = kInterleaved;
  static constexpr int kWeightBytes = 32;
  // Rows that have to be interleaved in registers go further with more columns.
  static constexpr int kVectors = kInterleaved ? 2 : 4;
  static constexpr int RowsFor(int vectors) { return vectors > 2 ? 4 : 8; }
  static constexpr int kBlockRows = 4;

  TFTRIM_INLINE static int8x16x2_t LoadWeights(const uint8_t* from) {
    return {{Load<int8x16_t>(from), Load<int8x16_t>(from + 16)}};
  }
};

}  // namespace tftrim
