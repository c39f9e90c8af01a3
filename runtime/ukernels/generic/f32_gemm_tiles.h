#pragma once

#include "ukernels/generic/f32_column.h"
#include "ukernels/generic/gemm_tile.h"

namespace tftrim {

// `Tiling` gives the parts of a Dot that say how large its tile is.
template <class Simd, class Tiling>
struct F32GemmTiles : Tiling {
  using Sum = typename Simd::F32;
  using Word = float;
  static constexpr int kLanes = Simd::kLanes;
  static constexpr int kWeightBytes = sizeof(Sum);

  TFTRIM_INLINE static Sum LoadWeights(const uint8_t* from) { return Load<Sum>(from); }
  TFTRIM_INLINE static Sum MultiplyAdd(Sum sum, Sum weights, Sum word) {
    return sum + weights * word;
  }

  static void Multiply(const GemmBlock& given, const F32GemmOutput& given_output) {
    // Copies, which stores to the output cannot change.
    const GemmBlock block = given;
    const F32GemmOutput output = given_output;
    ForEachTile<F32GemmTiles>(block, [&]<int kRows, int kVectors>(int first) TFTRIM_INLINED {
      GemmTile<F32GemmTiles, kRows, kVectors> tile;
      tile.Start(block.panel);
      tile.Accumulate(block, first);
      const int last_lanes = block.columns - (kVectors - 1) * kLanes;
      const auto load = [=](const float* row, int v) TFTRIM_INLINED {
        return v + 1 < kVectors ? Load<Sum>(row + v * kLanes)
                                : Simd::LoadFirst(row + v * kLanes, last_lanes);
      };
      if (output.addend) {
        const float* row = output.addend + first * output.addend_stride;
        TFTRIM_UNROLLED
        for (int r = 0; r < kRows; ++r) {
          TFTRIM_UNROLLED
          for (int v = 0; v < kVectors; ++v) tile.sums[r][v] += load(row, v);
          if (first + r + 1 < block.row_count) row += output.addend_stride;
        }
      }
      if (output.slopes) {
        TFTRIM_UNROLLED
        for (int v = 0; v < kVectors; ++v) {
          const Sum slopes = load(output.slopes, v);
          TFTRIM_UNROLLED
          for (int r = 0; r < kRows; ++r) {
            Sum& sum = tile.sums[r][v];
            sum = sum < 0 ? sum * slopes : sum;
          }
        }
      }
      float* row = output.data + first * output.stride;
      TFTRIM_UNROLLED
      for (int r = 0; r < kRows; ++r, row += output.stride) {
        if (r > 0 && first + r >= block.row_count) continue;
        TFTRIM_UNROLLED
        for (int v = 0; v < kVectors; ++v) {
          const Sum result = Simd::Clamp(tile.sums[r][v], output.low, output.high);
          if (v + 1 < kVectors) {
            Store(row + v * kLanes, result);
          } else {
            Simd::StoreFirst(row + v * kLanes, result, last_lanes);
          }
        }
      }
    });
  }

  static F32Gemm Set() {
    return {{kLanes, Tiling::kVectors * kLanes, 1, sizeof(float)},
            Simd::kHasMasks,
            Multiply,
            MultiplyColumn<Simd>};
  }
};

}  // namespace tftrim
