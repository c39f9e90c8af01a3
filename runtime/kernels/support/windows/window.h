// How a filter or a pooling window slides along one axis.
#pragma once

#include "core/node.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

struct WindowAxis {
  int input;
  int taps;
  int stride;
  int dilation;
  int output;
  int padding;  // before the first input element

  // Works out `output` and `padding`. Afterwards every position fits an int.
  Status Plan(const Node& node, TfLitePadding mode, int input, int taps, int stride,
              int dilation = 1);

  // The input position of a tap; it may lie in the padding.
  int Position(int output_index, int tap) const {
    return output_index * stride - padding + tap * dilation;
  }
  // The input with the padding on both its sides.
  int PaddedSize() const { return Max(Position(output - 1, taps - 1) + 1, input) + padding; }
  bool Contains(int position) const {
    return static_cast<unsigned>(position) < static_cast<unsigned>(input);
  }
};

}  // namespace tftrim
