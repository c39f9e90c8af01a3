// One column of a float matrix product, with its vectors along the rows instead of across columns.
#pragma once

#include "ukernels/f32_gemm.h"
#include "ukernels/generic/vector.h"

namespace tftrim {

template <class T, int kLanes>
TFTRIM_INLINE T SumOfLanes(Vector<T, kLanes> vector) {
  if constexpr (kLanes == 2) {
    return vector[0] + vector[1];
  } else {
    return SumOfLanes<T, kLanes / 2>(vector.lo + vector.hi);
  }
}

template <class Simd>
void MultiplyColumn(const GemmBlock& block, const F32GemmOutput& output) {
  // Narrow vectors go in pairs: twice the sums round less, and hide a multiply-add's latency.
  constexpr int kLanes = Max(Simd::kLanes, 8);
  using F32 = Vector<float, kLanes>;
  constexpr int kRows = 6;
  TFTRIM_ROLLED
  for (int first = 0; first < block.row_count; first += kRows) {
    const uint8_t* const* rows = block.rows + first;
    const uint8_t* weights = block.panel + sizeof(float);
    F32 sums[kRows] = {};
    const auto add = [&]<class T>(size_t at, auto accumulate) TFTRIM_INLINED {
      TFTRIM_UNROLLED
      for (int r = 0; r < kRows; ++r) accumulate(sums[r], Load<T>(rows[r] + at), Load<T>(weights));
      weights += sizeof(T);
    };
    TFTRIM_ROLLED
    for (int segment = 0; segment < block.segments; ++segment) {
      size_t at = block.segment_offsets[segment];
      const size_t end = at + block.segment_bytes;
      TFTRIM_ROLLED
      for (; at + sizeof(F32) <= end; at += sizeof(F32)) {
        add.template operator()<F32>(at,
                                     [](F32& sum, F32 a, F32 b) TFTRIM_INLINED { sum += a * b; });
      }
      if constexpr (Simd::kLanes < kLanes) {
        using Half = typename Simd::F32;
        if (at + sizeof(Half) <= end) {
          add.template operator()<Half>(
              at, [](F32& sum, Half a, Half b) TFTRIM_INLINED { sum.lo += a * b; });
          at += sizeof(Half);
        }
      }
      TFTRIM_ROLLED
      for (; at < end; at += sizeof(float)) {
        add.template operator()<float>(
            at, [](F32& sum, float a, float b) TFTRIM_INLINED { sum[0] += a * b; });
      }
    }
    float totals[kRows];
    TFTRIM_UNROLLED
    for (int r = 0; r < kRows; ++r) totals[r] = SumOfLanes<float, kLanes>(sums[r]);
    TFTRIM_ROLLED
    for (int row = first; row < Min(first + kRows, block.row_count); ++row) {
      float total = totals[row - first] + Load<float>(block.panel);
      if (output.addend) total += output.addend[row * output.addend_stride];
      if (output.slopes && total < 0) total *= *output.slopes;
      output.data[row * output.stride] = Clamp(total, output.low, output.high);
    }
  }
}

}  // namespace tftrim
