// What the float and integer matrix products share.
//
// The right-hand matrix is packed into panels of a few vectors' worth of columns; the last may be
// narrower. A panel holds a 32-bit starting sum for each column, and then its weights, step by
// step. A step covers one 32-bit word of a left-hand row: one float, or two or four integers.
#pragma once

#include "ukernels/dispatch.h"

namespace tftrim {

// The rows of a block are best counted in multiples of this.
inline constexpr int kGemmRowMultiple = 24;

// Rows of the left-hand matrix against one panel.
struct GemmBlock {
  // Readable, with any valid rows, up to a multiple of kGemmRowMultiple.
  const uint8_t* const* rows;
  int row_count;
  // Each row is this many runs of memory, at these byte offsets from its pointer.
  int segments;
  const size_t* segment_offsets;
  size_t segment_bytes;  // a multiple of 4
  const uint8_t* panel;
  int columns;
};

struct PanelShape {
  int lanes;
  int columns;     // in a full panel
  int step_depth;  // elements in a word of a row
};

}  // namespace tftrim
