#include "ukernels/amx/tiles.h"
#include "ukernels/generic/dynamic_tiles.h"

namespace tftrim {

namespace {

struct MatrixDot : AmxDot {
  static constexpr int kMatrixRows = AmxTiles::kSide, kMatrixDepth = AmxTiles::kDepth;

  template <class Finisher>
  static int MultiplyMany(const DynamicBlock& given, const uint8_t* weights) {
    const DynamicBlock block = given;
    const AmxTiles tiles;
    // The unit waits for memory as long as it works, so the next panel is fetched throughout.
    const int passes = DivideRoundingUp(block.row_count, tiles.kRows);
    const int lines = DivideRoundingUp<size_t>(
        block.panel_bytes / 64, static_cast<size_t>(passes) * (block.block_depth / tiles.kDepth));
    const uint8_t* ahead = block.panel + block.panel_bytes;
    for (int first = 0; first < block.row_count; first += tiles.kRows) {
      const int count = Min(block.row_count - first, tiles.kRows);
      const bool has_lower = count > tiles.kSide;
      const uint8_t *rows = block.rows + first * block.row_bytes, *step = weights;
      tiles.Clear();
      for (int at = 0; at < block.block_depth; at += tiles.kDepth, step += tiles.kWeightBytes) {
        const uint8_t* lower = has_lower ? rows + tiles.kSide * block.row_bytes + at : nullptr;
        tiles.Add(rows + at, lower, block.row_bytes, step);
        TFTRIM_ROLLED
        for (int line = 0; line < lines; ++line, ahead += 64) __builtin_prefetch(ahead, 0, 2);
      }
      Sum sums[AmxTiles::kRows][kVectors];
      tiles.StoreSums(reinterpret_cast<int32_t*>(sums), has_lower);
      TFTRIM_ROLLED
      for (int r = 0; r < count; ++r) {
        Finisher::FinishRow(block, first + r, [&](int v) TFTRIM_INLINED { return sums[r][v]; });
      }
    }
    return block.row_count;
  }
};

}  // namespace

TFTRIM_DYNAMIC_ROW(kAmx, kAnyByte, 8, false, Avx512, MatrixDot)
TFTRIM_DYNAMIC_ROW(kAmx, kAnyByte, 4, false, Avx512, MatrixDot)
TFTRIM_DYNAMIC_ROW(kAmx, kAnyByte, 2, false, Avx512, MatrixDot)

}  // namespace tftrim
