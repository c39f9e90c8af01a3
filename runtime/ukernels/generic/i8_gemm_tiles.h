#pragma once

#include "ukernels/generic/gemm_tile.h"
#include "ukernels/i8_gemm.h"

namespace tftrim {

// Beyond what a tile needs, an integer `Dot` gives `Element`, the type of a row's elements.
template <class Dot>
inline constexpr int kStepDepthOf = sizeof(typename Dot::Word) / sizeof(typename Dot::Element);

template <class Dot>
void StageElements(const uint8_t* __restrict input, size_t count, uint8_t flip,
                   uint8_t* __restrict staged) {
  auto* elements = reinterpret_cast<typename Dot::Element*>(staged);
#pragma clang loop interleave(disable) unroll(disable)
  for (size_t i = 0; i < count; ++i) elements[i] = static_cast<int8_t>(input[i] ^ flip);
}

// Weights with a zero point may be any byte, so a Dot for a narrower range never meets one.
template <class Dot, bool kTakesZeroPoints = true>
struct I8GemmTiles {
  using Sum = typename Dot::Sum;
  using Element = typename Dot::Element;
  static constexpr int kLanes = kLanesOf<Sum>;
  static constexpr int kStepDepth = kStepDepthOf<Dot>;
  static constexpr int kColumns = Dot::kVectors * kLanes;

  // One step of one column's weights, in every lane.
  TFTRIM_INLINE static auto LoadRepeated(const uint8_t* weights) {
    using Step = Vector<int8_t, kStepDepth>;
    Step repeated[kLanes];
    TFTRIM_UNROLLED
    for (Step& lane : repeated) lane = Load<Step>(weights);
    return Dot::LoadWeights(reinterpret_cast<const uint8_t*>(repeated));
  }

  template <int kRows>
  TFTRIM_INLINE static void FindExcess(const GemmBlock& block, int first,
                                       const uint8_t* zero_points, int32_t* excess) {
    GemmTile<Dot, kRows, 1> tile{};
    tile.template Accumulate<kStepDepth>(block, first, zero_points,
                                         [](const uint8_t* weights)
                                             TFTRIM_INLINED { return LoadRepeated(weights); });
    ForEachSum<kRows, 1>(
        [&](int r, int) TFTRIM_INLINED { Store(excess + (first + r) * kLanes, tile.sums[r][0]); });
  }

  static void Multiply(const GemmBlock& given, const uint8_t* zero_points, int32_t* excess,
                       int32_t* sums) {
    const GemmBlock block = given;
    const bool has_excess = kTakesZeroPoints && zero_points;
    if (has_excess && block.has_new_rows) {
      ForEachTile<Dot, 1>(block, [&]<int kRows, int>(int first) TFTRIM_INLINED {
        FindExcess<kRows>(block, first, zero_points, excess);
      });
    }
    ForEachTile<Dot>(block, [&]<int kRows, int kVectors>(int first) TFTRIM_INLINED {
      GemmTile<Dot, kRows, kVectors> tile;
      tile.Start(block.panel);
      if (has_excess) {
        ForEachSum<kRows, kVectors>([&](int r, int v) TFTRIM_INLINED {
          tile.sums[r][v] -= Load<Sum>(excess + (first + r) * kLanes);
        });
      }
      tile.Accumulate(block, first);
      tile.ToRows(tile.sums);
      ForEachSum<kRows, kVectors>([&](int r, int v) TFTRIM_INLINED {
        Store(sums + first * kColumns + r * kColumns + v * kLanes, tile.sums[r][v]);
      });
    });
  }

  static I8Gemm Set() {
    return {{kLanes, kColumns, kStepDepth, sizeof(Element)},
            __is_unsigned(Element),
            StageElements<Dot>,
            Multiply};
  }
};

}  // namespace tftrim
