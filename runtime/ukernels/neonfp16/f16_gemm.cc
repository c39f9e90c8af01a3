#include "ukernels/f16_gemm.h"

#include "ukernels/generic/gemm_tile.h"
#include "ukernels/neon/simd.h"

namespace tftrim {
namespace {

struct HalfDot : NeonTiling {
  using Word = _Float16;
  using Sum = Vector<Word, 8>;
  static constexpr int kWordsPerLoad = 8;
  static constexpr int kWeightBytes = sizeof(Sum);

  TFTRIM_INLINE static Sum LoadWeights(const uint8_t* from) { return Load<Sum>(from); }
  TFTRIM_INLINE static Sum MultiplyAdd(Sum sum, Sum weights, Sum word) {
    return sum + weights * word;
  }
};

using Sum = HalfDot::Sum;
using Wide = Vector<float, 8>;

void FinishAsFloats(const Sum* sums, int row, int columns, const F32GemmOutput& output) {
  TFTRIM_ROLLED
  for (int column = 0; column < columns; column += 8) {
    Wide result = Convert<Wide>(*sums++);
    if (output.addend) result += Load<Wide>(output.addend + row * output.addend_stride + column);
    if (output.slopes) result = result < 0 ? result * Load<Wide>(output.slopes + column) : result;
    result.lo = Neon::Clamp(result.lo, output.low, output.high);
    result.hi = Neon::Clamp(result.hi, output.low, output.high);
    Neon::StoreFirst(output.data + row * output.stride + column, result, Min(columns - column, 8));
  }
}

void Multiply(const GemmBlock& given, const F32GemmOutput& given_output, bool to_halves) {
  const GemmBlock block = given;
  const F32GemmOutput output = given_output;
  const auto low = BitsAs<float16x8_t>(Sum(static_cast<_Float16>(output.low)));
  const auto high = BitsAs<float16x8_t>(Sum(static_cast<_Float16>(output.high)));
  ForEachTile<HalfDot>(block, [&]<int kRows, int kVectors>(int first) TFTRIM_INLINED {
    GemmTile<HalfDot, kRows, kVectors> tile;
    tile.Start(block.panel);
    tile.Accumulate(block, first);
    const int rows = Min(block.row_count - first, kRows);
    if (!to_halves) {
      Sum sums[kRows][kVectors];
      ForEachSum<kRows, kVectors>([&](int r, int v)
                                      TFTRIM_INLINED { sums[r][v] = tile.sums[r][v]; });
      TFTRIM_ROLLED
      for (int r = 0; r < rows; ++r) FinishAsFloats(sums[r], first + r, block.columns, output);
      return;
    }
    _Float16* to = reinterpret_cast<_Float16*>(output.data) + first * output.stride;
    const auto store = [&](int rows_present, int last_lanes) TFTRIM_INLINED {
      ForEachSum<kRows, kVectors>([&](int r, int v) TFTRIM_INLINED {
        if (r >= rows_present) return;
        const float16x8_t sum = BitsAs<float16x8_t>(tile.sums[r][v]);
        Neon::StoreFirst(to + r * output.stride + v * 8,
                         BitsAs<Sum>(vminq_f16(vmaxq_f16(sum, low), high)),
                         v + 1 < kVectors ? 8 : last_lanes);
      });
    };
    const int last_lanes = block.columns - (kVectors - 1) * 8;
    rows == kRows&& last_lanes == 8 ? store(kRows, 8) : store(rows, last_lanes);
  });
}

}  // namespace

template <>
F16Gemm Microkernels<F16Gemm, kNeonFp16>() {
  return {{8, 8 * HalfDot::kVectors, 1, sizeof(_Float16)}, Multiply};
}

}  // namespace tftrim
