// What the float and integer matrix products share.
//
// The right-hand matrix is packed into panels of a few vectors' worth of columns; the last may be
// narrower. A panel holds a starting sum for each column, and then its weights, step by step. A
// step covers a few neighbouring elements of a left-hand row, and has that many weights of each
// column side by side.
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
  size_t segment_bytes;  // whole steps
  const uint8_t* panel;
  int columns;
  bool has_new_rows;  // other than those of the thread's last block
};

struct PanelShape {
  int lanes;
  int columns;        // in a full panel
  int step_depth;     // elements of a row in a step
  int element_bytes;  // in a row
};

}  // namespace tftrim
