// The elementwise nodes after a float product that are done while its sums are still in registers:
// in this order, an ADD, a PRELU, and any number of clamps.
#pragma once

#include "core/node.h"
#include "kernels/support/numbers/range.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

struct FloatEpilogue {
  // Nothing but the node's own activation.
  static FloatEpilogue Of(const Node& node, TfLiteFusedActivation activation);

  // `reads_operands` says whether the microkernel can read an addend or slopes for this layer.
  bool Absorb(const Node& reader, int input, bool reads_operands);

  Tensor* output;
  const Tensor* addend;  // as large as the output, or one row of it
  const Tensor* slopes;
  Range<f32> clamp;
};

}  // namespace tftrim
