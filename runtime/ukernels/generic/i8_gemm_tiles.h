#pragma once

#include "ukernels/generic/gemm_tile.h"
#include "ukernels/i8_gemm.h"

namespace tftrim {

// Beyond what a tile needs, `Dot` gives `Element`, the type of a row's elements.
template <class Dot>
struct I8GemmTiles {
  using Sum = typename Dot::Sum;
  using Element = typename Dot::Element;
  static constexpr int kLanes = sizeof(Sum) / sizeof(int32_t);
  static constexpr int kStepDepth = sizeof(int32_t) / sizeof(Element);
  static constexpr int kColumns = Dot::kVectors * kLanes;

  static void Stage(const uint8_t* __restrict input, size_t count, uint8_t flip,
                    uint8_t* __restrict staged) {
    Element* elements = reinterpret_cast<Element*>(staged);
#pragma clang loop interleave(disable) unroll(disable)
    for (size_t i = 0; i < count; ++i) elements[i] = static_cast<int8_t>(input[i] ^ flip);
  }

  // One step of one column's weights, in every lane.
  TFTRIM_INLINE static auto LoadRepeated(const uint8_t*& weights) {
    using Step = Vector<int8_t, kStepDepth>;
    Step repeated[kLanes];
    TFTRIM_UNROLLED
    for (Step& lane : repeated) lane = Load<Step>(weights);
    weights += kStepDepth;
    return Dot::LoadWeights(reinterpret_cast<const uint8_t*>(repeated));
  }

  static void Multiply(const GemmBlock& given, const uint8_t* zero_points, int32_t* sums) {
    const GemmBlock block = given;
    ForEachTile<Dot>(block, [&]<int kRows, int kVectors>(int first) TFTRIM_INLINED {
      GemmTile<Dot, kRows, kVectors> tile;
      tile.Start(block.panel);
      if (zero_points) {
        GemmTile<Dot, kRows, 1> excess{};
        excess.Accumulate(block, first, zero_points, LoadRepeated);
        TFTRIM_UNROLLED
        for (int r = 0; r < kRows; ++r) {
          TFTRIM_UNROLLED
          for (Sum& sum : tile.sums[r]) sum -= excess.sums[r][0];
        }
      }
      tile.Accumulate(block, first);
      TFTRIM_UNROLLED
      for (int r = 0; r < kRows; ++r) {
        TFTRIM_UNROLLED
        for (int v = 0; v < kVectors; ++v) {
          Store(sums + first * kColumns + r * kColumns + v * kLanes, tile.sums[r][v]);
        }
      }
    });
  }

  static I8Gemm Set() {
    return {{kLanes, kColumns, kStepDepth}, __is_unsigned(Element), Stage, Multiply};
  }
};

}  // namespace tftrim
