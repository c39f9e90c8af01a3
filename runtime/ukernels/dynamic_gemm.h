// Products of floats that were quantized row by row with weights of 8, 4 or 2 bits, as floats.
//
// A panel is always full. It holds the total of each column's weights, and then the weights by
// steps, as in gemm.h. Narrow weights stay narrow: a byte holds the same weight of 2 or
// 4 steps in a row, the first in its low bits. With blocks, each block's steps are followed by a
// float16 scale for each column, and the totals are floats that count those scales.
#pragma once

#include "ukernels/f32_quantize.h"

namespace tftrim {

// output = clamp(row scale * column scale * (sum - row zero point * total) + bias + addend)
struct DynamicBlock {
  // Readable up to a multiple of `tile_rows`.
  const uint8_t* rows;
  size_t row_bytes;
  const RowQuantization* quantizations;
  int row_count;
  const uint8_t* panel;
  size_t panel_bytes;
  int blocks;
  int block_depth;
  int columns;
  const float* scales;  // these two fill the panel
  const float* biases;
  uint8_t* unpacked;  // room for a panel of 8-bit weights, unless the rows are few
  float* output;
  const float* addend;  // or null. Without masks, it needs whole vectors of columns.
  size_t stride;
  size_t addend_stride;
  float low;
  float high;
};

struct DynamicKernels {
  // One row is multiplied this many elements at a time.
  static constexpr int kChunkDepth = 32;
  // Up to so many rows are not worth a whole tile each.
  static constexpr int kFewRows = 2;

  int lanes;
  int columns;
  int step_depth;
  int depth_multiple;  // rows and blocks are padded to it
  int tile_rows;
  int rows_together;  // so many rows are interleaved step by step
  int element_bytes;
  int weight_factor;  // narrow weights are multiplied at this times their value
  bool rows_are_unsigned;
  bool has_masks;
  // Turns `count` bytes, whole steps, into row elements, after an exclusive or with `flip`.
  void (*stage)(const uint8_t* input, size_t count, uint8_t flip, uint8_t* staged);
  void (*multiply)(const DynamicBlock& block);
};

template <int kWeightBits, bool kHasBlocks>
struct DynamicGemm : DynamicKernels {
  static constexpr Job kJob = Job::kDynamicProduct;
  static constexpr int kBits = kWeightBits;
  static constexpr bool kInBlocks = kHasBlocks;

  // Where a row for four bits exists, narrow weights never get past it.
  static constexpr bool Suits(TableRow row) {
    if (row.isa == kAmx) return !kInBlocks;
    if (row.weights == kFourBits) return kBits <= 4;
    for (const TableRow other : kTable) {
      if (other.job == kJob && other.isa == row.isa && other.weights == kFourBits) return kBits > 4;
    }
    return true;
  }
};

}  // namespace tftrim
