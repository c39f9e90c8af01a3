// The register tiles of matrix products: a few rows by a few vectors of columns.
//
// A tile has `sums`; `Add<kCount>(rows, at, weights)`, which takes that many steps from byte `at`
// of the rows on, with `weights(step, vector)`; `kSteps`, the count that it likes best; and
// `Finish()`, which comes before the sums are read. A tile may keep its sums in another order than
// by row: `Arranged` puts a vector of columns in that order, and `ToRows` undoes it.
//
// A `Dot` class describes an instruction set's multiply-add. It gives: `Tile`; `Sum`, a vector of
// sums; `Word`, a row's part of a step; `LoadWeights`, which reads `kWeightBytes`; and the tile's
// size, `kVectors` and `RowsFor(vectors)`.
#pragma once

#include "ukernels/generic/vector.h"

namespace tftrim {

struct SumsByRow {
  static constexpr int kRowsTogether = 1;

  template <class Columns>
  TFTRIM_INLINE static Columns Arranged(Columns columns, int /*row*/) {
    return columns;
  }
  template <class Sums>
  TFTRIM_INLINE static void ToRows(Sums&) {}
};

// The usual tile. Its `Dot` also gives `Lane(words, index)`, which picks one of several words;
// `MultiplyAdd(sum, weights, lane)`; and `kWordsPerLoad`, above 1 where multiplying by a lane is
// free.
template <class Dot, int kRows, int kVectors>
struct WordTile : SumsByRow {
  using Sum = typename Dot::Sum;
  using Word = typename Dot::Word;
  // A single row has too few sums to hide the multiply-add's latency, so it keeps several sets.
  static constexpr int kChains = kRows == 1 && kVectors <= 2 ? Dot::kChains : 1;
  static constexpr int kSteps = Max(Dot::kWordsPerLoad, kChains);

  template <int kCount, class Weights>
  TFTRIM_INLINE void Add(const uint8_t* const* rows, size_t at, Weights weights) {
    constexpr int kLoaded = kCount % Dot::kWordsPerLoad ? 1 : Dot::kWordsPerLoad;
    using Words = Vector<Word, Max(Dot::kWordsPerLoad, 2)>;
    Words words[kRows];
    TFTRIM_UNROLLED
    for (int step = 0; step < kCount; ++step) {
      decltype(weights(0, 0)) columns[kVectors];
      TFTRIM_UNROLLED
      for (int v = 0; v < kVectors; ++v) columns[v] = weights(step, v);
      TFTRIM_UNROLLED
      for (int r = 0; r < kRows; ++r) {
        const uint8_t* from = rows[r] + at + step * sizeof(Word);
        if (step % kLoaded == 0) words[r] = kLoaded > 1 ? Load<Words>(from) : Load<Word>(from);
        const auto word = Dot::Lane(words[r], step % kLoaded);
        Sum* row_sums = step % kChains ? spare[step % kChains] : sums[r];
        TFTRIM_UNROLLED
        for (int v = 0; v < kVectors; ++v) {
          row_sums[v] = Dot::MultiplyAdd(row_sums[v], columns[v], word);
        }
      }
    }
  }

  TFTRIM_INLINE void Finish() {
    TFTRIM_UNROLLED
    for (int chain = 1; chain < kChains; ++chain) {
      TFTRIM_UNROLLED
      for (int v = 0; v < kVectors; ++v) sums[0][v] += spare[chain][v];
    }
  }

  Sum sums[kRows][kVectors];
  Sum spare[kChains][kVectors];
};

// What a Dot of that tile has unless it knows better. A word is a scalar that fills a vector.
struct WholeWords {
  template <class Dot, int kRows, int kVectors>
  using Tile = WordTile<Dot, kRows, kVectors>;
  static constexpr int kWordsPerLoad = 1;
  static constexpr int kChains = 4;

  template <class Words>
  TFTRIM_INLINE static auto Lane(Words words, int index) {
    return words[index];
  }
};

// For the instruction sets with 16 registers and broadcasting loads.
template <int kRows>
struct NarrowTiling : WholeWords {
  static constexpr int kVectors = 2;
  static constexpr int RowsFor(int vectors) { return vectors == 1 ? 8 : kRows; }
};

template <class Dot, int kRows, int kVectors>
using TileOf = typename Dot::template Tile<Dot, kRows, kVectors>;

// Calls `function(r, v)` for each row and vector of a tile.
template <int kRows, int kVectors, class Function>
TFTRIM_INLINE void ForEachSum(Function function) {
  TFTRIM_UNROLLED
  for (int r = 0; r < kRows; ++r) {
    TFTRIM_UNROLLED
    for (int v = 0; v < kVectors; ++v) function(r, v);
  }
}

}  // namespace tftrim
