// What the float and integer depthwise convolutions share.
#pragma once

#include "ukernels/dispatch.h"

namespace tftrim {

// One row of output. Filter rows that lie in the padding are left out.
template <class Element, class Weight, class Sum>
struct DepthwiseRow {
  const Element* input;   // the start of the first filter row's input row
  size_t input_row_step;  // between filter rows, in elements
  const Weight* weights;  // [filter_rows][taps][channels]
  const Sum* bias;
  Element* output;
  int filter_rows;
  int channels;
  int input_channels;  // the same, or 1 if all outputs come from one

  // Along the row, in pixels.
  int input_width;
  int output_width;
  int taps;
  int stride;
  int dilation;
  int padding;
};

}  // namespace tftrim
