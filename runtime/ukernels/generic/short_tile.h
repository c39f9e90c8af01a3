// A tile that sums a few steps' products in 16 bits, which takes half the multiplies, before it
// adds them to its 32-bit sums. The weights' range must leave room for that.
//
// Its `Dot` also gives: `Short`, a vector of those sums, two for each column; `kShortSteps`, how
// many steps fit; `Multiply(weights, word)` and `MultiplyAdd(sum, weights, word)`;
// `AddPairs(sum, short_sums)`; and `Lane` and `kWordsPerLoad`, as for WordTile.
#pragma once

#include "ukernels/generic/word_tile.h"

namespace tftrim {

template <class Dot, int kRows, int kVectors>
struct ShortTile : SumsByRow {
  using Word = typename Dot::Word;
  static constexpr int kSteps = Max(Dot::kShortSteps, Dot::kWordsPerLoad);

  template <int kCount, class Weights>
  TFTRIM_INLINE void Add(const uint8_t* const* rows, size_t at, Weights weights) {
    constexpr int kGroup = Min(kCount, Dot::kShortSteps);
    constexpr int kLoaded = kCount % Dot::kWordsPerLoad ? 1 : Dot::kWordsPerLoad;
    using Words = Vector<Word, Max(Dot::kWordsPerLoad, 2)>;
    Words words[kRows];
    const auto word = [&](int r, int step) TFTRIM_INLINED {
      const uint8_t* from = rows[r] + at + step * sizeof(Word);
      if (step % kLoaded == 0) words[r] = kLoaded > 1 ? Load<Words>(from) : Load<Word>(from);
      return Dot::Lane(words[r], step % kLoaded);
    };
    TFTRIM_UNROLLED
    for (int first = 0; first < kCount; first += kGroup) {
      typename Dot::Short partial[kRows][kVectors];
      const auto add = [&](int r, int step) TFTRIM_INLINED {
        const auto input = word(r, first + step);
        TFTRIM_UNROLLED
        for (int v = 0; v < kVectors; ++v) {
          auto& sum = partial[r][v];
          sum = step ? Dot::MultiplyAdd(sum, weights(first + step, v), input)
                     : Dot::Multiply(weights(first, v), input);
          if (step + 1 == kGroup) sums[r][v] = Dot::AddPairs(sums[r][v], sum);
        }
      };
      // Registers hold either the weights of a short group, or all the 16-bit sums of a long one.
      if constexpr (kGroup <= 2) {
        ForEachSum<kRows, kGroup>(add);
      } else {
        ForEachSum<kGroup, kRows>([&](int step, int r) TFTRIM_INLINED { add(r, step); });
      }
    }
  }

  TFTRIM_INLINE void Finish() {}

  typename Dot::Sum sums[kRows][kVectors];
};

}  // namespace tftrim
