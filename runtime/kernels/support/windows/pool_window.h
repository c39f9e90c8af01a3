// How a pooling window slides over a batch of images.
#pragma once

#include "kernels/support/numbers/range.h"
#include "kernels/support/windows/window.h"

namespace tftrim {

// The first and last input positions under a window. There is always one.
inline Range<int> Covered(const WindowAxis& axis, int output_index) {
  return {Max(axis.Position(output_index, 0), 0),
          Min(axis.Position(output_index, axis.taps - 1), axis.input - 1)};
}

struct PoolWindow {
  // Plans for the node's first input, and sizes all of its outputs alike.
  Status Prepare(Node& node, const TfLitePoolParams& params) {
    const Tensor& input = node.input(0);
    TFTRIM_REQUIRE(node, input.rank() == 4, "the input must have 4 dimensions");
    batches = input.dim(0);
    channels = input.dim(3);
    TFTRIM_TRY(
        y.Plan(node, params.padding, input.dim(1), params.filter_height, params.stride_height));
    TFTRIM_TRY(
        x.Plan(node, params.padding, input.dim(2), params.filter_width, params.stride_width));
    for (int i = 0; i < node.output_count(); ++i) {
      TFTRIM_TRY(node.ResizeOutput(i, Shape{4, {batches, y.output, x.output, channels}}));
    }
    return kTfLiteOk;
  }

  int output_rows() const { return batches * y.output; }

  WindowAxis y, x;
  int batches;
  int channels;
};

}  // namespace tftrim
