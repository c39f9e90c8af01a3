// Transposes a matrix by turning square tiles in vector registers.
#pragma once

#include "kernels/support/numbers/element_types.h"

namespace tftrim {

template <class Word>
struct TileTranspose {
  static constexpr int kSide = Min<int>(16 / sizeof(Word), 8);
  // So many source rows are read side by side, few enough to stay in the cache.
  static constexpr int kBand = 32;
  typedef Word Row __attribute__((vector_size(kSide * sizeof(Word))));

  // Interleaves the halves of two rows that start at `kFirst`.
  template <int kFirst>
  [[gnu::always_inline]] static Row Interleave(Row a, Row b) {
    constexpr int kA = kFirst, kB = kFirst + kSide;
    if constexpr (kSide == 2) {
      return __builtin_shufflevector(a, b, kA, kB);
    } else if constexpr (kSide == 4) {
      return __builtin_shufflevector(a, b, kA, kB, kA + 1, kB + 1);
    } else {
      return __builtin_shufflevector(a, b, kA, kB, kA + 1, kB + 1, kA + 2, kB + 2, kA + 3, kB + 3);
    }
  }

  [[gnu::always_inline]] static void TurnTile(const u8* from, ptrdiff_t from_stride, u8* to,
                                              ptrdiff_t to_stride) {
    Row rows[kSide], mixed[kSide];
#pragma unroll
    for (int i = 0; i < kSide; ++i) rows[i] = Load<Row>(from + i * from_stride);
#pragma unroll
    for (int round = 1; round < kSide; round *= 2) {
#pragma unroll
      for (int i = 0; i < kSide / 2; ++i) {
        mixed[2 * i] = Interleave<0>(rows[i], rows[i + kSide / 2]);
        mixed[2 * i + 1] = Interleave<kSide / 2>(rows[i], rows[i + kSide / 2]);
      }
#pragma unroll
      for (int i = 0; i < kSide; ++i) rows[i] = mixed[i];
    }
#pragma unroll
    for (int i = 0; i < kSide; ++i) Store(to + i * to_stride, rows[i]);
  }

  // to[y][x] = from[x][y], with strides in bytes and at any alignment. Both sizes are at least
  // kSide: the last tile of each row and column overlaps the one before.
  static void Turn(const u8* from, ptrdiff_t from_stride, u8* to, ptrdiff_t to_stride, int width,
                   int height) {
    for (int band = 0; band < width; band += kBand) {
      for (int next_y = 0; next_y < height; next_y += kSide) {
        for (int next_x = band; next_x < Min(band + kBand, width); next_x += kSide) {
          const int x = Min(next_x, width - kSide), y = Min(next_y, height - kSide);
          TurnTile(from + x * from_stride + y * sizeof(Word), from_stride,
                   to + y * to_stride + x * sizeof(Word), to_stride);
        }
      }
    }
  }
};

}  // namespace tftrim
