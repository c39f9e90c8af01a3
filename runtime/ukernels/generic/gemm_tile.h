// Runs register tiles over a block of a matrix product.
#pragma once

#include "ukernels/gemm.h"
#include "ukernels/generic/word_tile.h"

namespace tftrim {

template <class Dot, int kRows, int kVectors>
struct GemmTile : TileOf<Dot, kRows, kVectors> {
  using Base = TileOf<Dot, kRows, kVectors>;
  using Sum = typename Dot::Sum;
  using Base::kSteps;
  static constexpr size_t kWordBytes = sizeof(typename Dot::Word);

  TFTRIM_INLINE void Start(const uint8_t* panel) {
    *this = {};
    ForEachSum<kRows, kVectors>([&](int r, int v) TFTRIM_INLINED {
      this->sums[r][v] = Base::Arranged(Load<Sum>(panel + v * sizeof(Sum)), r);
    });
  }

  // `load(weights)` gives one vector of weights from `kLoadBytes`.
  template <size_t kLoadBytes, class LoadWeights>
  TFTRIM_INLINE void Accumulate(const GemmBlock& block, int first_row, const uint8_t* weights,
                                LoadWeights load) {
    const uint8_t* rows[kRows];
    TFTRIM_UNROLLED
    for (int r = 0; r < kRows; ++r) rows[r] = block.rows[first_row + r];
    // The first tile waits for its panel to come from memory, and the others find it in the cache.
    // So the first few each fetch a share of the next panel meanwhile.
    constexpr size_t kStepBytes = kVectors * kLoadBytes, kShares = 4;
    const size_t panel_bytes = block.segments * block.segment_bytes / kWordBytes * kStepBytes;
    const size_t share = first_row / kRows;
    uintptr_t ahead = reinterpret_cast<uintptr_t>(weights);
    if (share < kShares) ahead += panel_bytes + share * (panel_bytes / kShares);
    const auto add = [&]<int kCount>(size_t at) TFTRIM_INLINED {
      this->template Add<kCount>(rows, at, [&](int step, int v) TFTRIM_INLINED {
        return load(weights + step * kStepBytes + v * kLoadBytes);
      });
      weights += kCount * kStepBytes;
      if constexpr (kRows > Base::kRowsTogether && kCount == kSteps) {
        __builtin_prefetch(reinterpret_cast<const void*>(ahead), 0, 2);
        ahead += kSteps * kStepBytes / kShares;
      }
    };
    TFTRIM_ROLLED
    for (int segment = 0; segment < block.segments; ++segment) {
      size_t at = block.segment_offsets[segment];
      const size_t end = at + block.segment_bytes;
      if constexpr (kSteps > 1) {
        TFTRIM_ROLLED
        for (; at + kSteps * kWordBytes <= end; at += kSteps * kWordBytes) {
          add.template operator()<kSteps>(at);
        }
      }
      TFTRIM_ROLLED
      for (; at < end; at += kWordBytes) add.template operator()<1>(at);
    }
    this->Finish();
  }

  TFTRIM_INLINE void Accumulate(const GemmBlock& block, int first_row) {
    Accumulate<Dot::kWeightBytes>(block, first_row, block.panel + kVectors * sizeof(Sum),
                                  [](const uint8_t* weights)
                                      TFTRIM_INLINED { return Dot::LoadWeights(weights); });
  }
};

// Covers a block with tiles: calls `run.template operator()<kRows, kVectors>(first_row)`.
template <class Dot, int kVectors = Dot::kVectors, class Run>
TFTRIM_INLINE void ForEachTile(const GemmBlock& block, Run run) {
  if constexpr (kVectors > 1) {
    constexpr int kNarrower = (kVectors - 1) * kLanesOf<typename Dot::Sum>;
    if (block.columns <= kNarrower) return ForEachTile<Dot, kVectors - 1>(block, run);
  }
  constexpr int kRows = Dot::RowsFor(kVectors);
  constexpr int kFewest = TileOf<Dot, kRows, kVectors>::kRowsTogether;
  static_assert(kGemmRowMultiple % kRows == 0);
  int row = 0;
  // A tile that would be mostly spare rows is slower than its rows one at a time.
  TFTRIM_ROLLED
  for (; block.row_count - row > kRows / 3; row += kRows) {
    run.template operator()<kRows, kVectors>(row);
  }
  TFTRIM_ROLLED
  for (; row < block.row_count; row += kFewest) run.template operator()<kFewest, kVectors>(row);
}

}  // namespace tftrim
