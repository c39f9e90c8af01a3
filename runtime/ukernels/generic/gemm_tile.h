// The register tile of a matrix product, for any kind of multiply-add.
//
// A `Dot` class gives: `Sum`, a vector of sums; `Word`, the type of a row's 32-bit word;
// `LoadWeights`, which reads `kWeightBytes`; `Lane(words, index)`, which picks one of four words;
// `MultiplyAdd(sum, weights, lane)`; `kWordsPerLoad`, above 1 where multiplying by a lane is free;
// and the tile's size, `kVectors` and `RowsFor(vectors)`.
#pragma once

#include "ukernels/gemm.h"
#include "ukernels/generic/vector.h"

namespace tftrim {

template <class Dot, int kRows, int kVectors>
struct GemmTile {
  using Sum = typename Dot::Sum;
  using Word = typename Dot::Word;
  static constexpr int kLanes = sizeof(Sum) / sizeof(Word);
  // A single row has too few sums to hide the multiply-add's latency, so it keeps several sets.
  static constexpr int kChains = kRows == 1 && kVectors <= 2 ? 4 : 1;
  static constexpr int kWords = Max(Dot::kWordsPerLoad, kChains);

  TFTRIM_INLINE void Start(const uint8_t* panel) {
    TFTRIM_UNROLLED
    for (int v = 0; v < kVectors; ++v) {
      const Sum initial = Load<Sum>(panel + v * sizeof(Sum));
      TFTRIM_UNROLLED
      for (int r = 0; r < kRows * kChains; ++r) sums[r][v] = r < kRows ? initial : 0;
    }
  }

  // `load(weights)` gives one vector of weights, and moves past it.
  template <class LoadNext>
  TFTRIM_INLINE void Accumulate(const GemmBlock& block, int first_row, const uint8_t* weights,
                                LoadNext load) {
    const uint8_t* rows[kRows];
    TFTRIM_UNROLLED
    for (int r = 0; r < kRows; ++r) rows[r] = block.rows[first_row + r];
    // The first tile waits for its panel to come from memory, and the others find it in the cache.
    // So the first few each fetch a share of the next panel meanwhile.
    constexpr size_t kStepBytes = kVectors * Dot::kWeightBytes, kShares = 4;
    const size_t panel_bytes = block.segments * block.segment_bytes / sizeof(Word) * kStepBytes;
    const size_t share = first_row / kRows;
    uintptr_t ahead = reinterpret_cast<uintptr_t>(weights);
    if (share < kShares) ahead += panel_bytes + share * (panel_bytes / kShares);
    const auto fetch_ahead = [&]() TFTRIM_INLINED {
      if constexpr (kRows > 1) __builtin_prefetch(reinterpret_cast<const void*>(ahead), 0, 2);
      ahead += kWords * kStepBytes / kShares;
    };
    TFTRIM_ROLLED
    for (int segment = 0; segment < block.segments; ++segment) {
      size_t at = block.segment_offsets[segment];
      const size_t end = at + block.segment_bytes;
      if constexpr (kWords > 1) {
        TFTRIM_ROLLED
        for (; at + kWords * sizeof(Word) <= end; at += kWords * sizeof(Word)) {
          Step<kWords>(rows, at, weights, load);
          fetch_ahead();
        }
      }
      TFTRIM_ROLLED
      for (; at < end; at += sizeof(Word)) {
        Step<1>(rows, at, weights, load);
        if constexpr (kWords == 1) fetch_ahead();
      }
    }
    TFTRIM_UNROLLED
    for (int chain = 1; chain < kChains; ++chain) {
      TFTRIM_UNROLLED
      for (int v = 0; v < kVectors; ++v) sums[0][v] += sums[chain][v];
    }
  }

  TFTRIM_INLINE void Accumulate(const GemmBlock& block, int first_row) {
    Accumulate(block, first_row, block.panel + kVectors * sizeof(Sum), [](const uint8_t*& weights) {
      weights += Dot::kWeightBytes;
      return Dot::LoadWeights(weights - Dot::kWeightBytes);
    });
  }

  template <int kCount, class LoadNext>
  TFTRIM_INLINE void Step(const uint8_t* const* rows, size_t at, const uint8_t*& weights,
                          LoadNext load) {
    constexpr bool kByLane = kCount > 1 && Dot::kWordsPerLoad > 1;
    Vector<Word, kWords> words[kRows];
    if constexpr (kByLane) {
      TFTRIM_UNROLLED
      for (int r = 0; r < kRows; ++r) words[r] = Load<Vector<Word, kWords>>(rows[r] + at);
    }
    TFTRIM_UNROLLED
    for (int w = 0; w < kCount; ++w) {
      decltype(load(weights)) columns[kVectors];
      TFTRIM_UNROLLED
      for (int v = 0; v < kVectors; ++v) columns[v] = load(weights);
      TFTRIM_UNROLLED
      for (int r = 0; r < kRows; ++r) {
        const auto word = [&]() TFTRIM_INLINED {
          if constexpr (kByLane)
            return Dot::Lane(words[r], w);
          else
            return Dot::Lane(Vector<Word, 4>(Load<Word>(rows[r] + at + w * sizeof(Word))), 0);
        }();
        Sum* row_sums = sums[r + w % kChains];
        TFTRIM_UNROLLED
        for (int v = 0; v < kVectors; ++v) {
          row_sums[v] = Dot::MultiplyAdd(row_sums[v], columns[v], word);
        }
      }
    }
  }

  Sum sums[kRows * kChains][kVectors];
};

// For the instruction sets with 16 registers and broadcasting loads.
template <int kRows>
struct NarrowTiling : WholeWords {
  static constexpr int kWordsPerLoad = 1;
  static constexpr int kVectors = 2;
  static constexpr int RowsFor(int vectors) { return vectors == 1 ? 8 : kRows; }
};

// Covers a block with tiles: calls `run.template operator()<kRows, kVectors>(first_row)`.
template <class Dot, int kVectors = Dot::kVectors, class Run>
TFTRIM_INLINE void ForEachTile(const GemmBlock& block, Run run) {
  constexpr int kLanes = sizeof(typename Dot::Sum) / sizeof(typename Dot::Word);
  if constexpr (kVectors > 1) {
    if (block.columns <= (kVectors - 1) * kLanes) return ForEachTile<Dot, kVectors - 1>(block, run);
  }
  constexpr int kRows = Dot::RowsFor(kVectors);
  static_assert(kGemmRowMultiple % kRows == 0);
  int row = 0;
  // A tile that would be mostly spare rows is slower than its rows one at a time.
  TFTRIM_ROLLED
  for (; block.row_count - row > kRows / 3; row += kRows) {
    run.template operator()<kRows, kVectors>(row);
  }
  TFTRIM_ROLLED
  for (; row < block.row_count; ++row) run.template operator()<1, kVectors>(row);
}

}  // namespace tftrim
