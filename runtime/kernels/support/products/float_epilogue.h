// The elementwise nodes after a float product that are done while its sums are still in registers:
// in this order, an ADD, a PRELU, and any number of clamps.
#pragma once

#include "core/node_state.h"
#include "kernels/support/numbers/range.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

struct FloatEpilogue {
  // Nothing but the node's own activation.
  static FloatEpilogue Of(const Node& node, TfLiteFusedActivation activation);

  // What a microkernel can read for a layer, beside its bounds.
  enum Operands { kNoOperands = 0, kAddend = 1, kSlopes = 2 };

  // Takes on the work of as many of the nodes after `node` as it can.
  Status Fuse(NodeState& node, int operands);

  // 0 if the addend is one row.
  size_t addend_stride(int columns) const {
    return addend && addend->bytes == output->bytes ? columns : 0;
  }

  Tensor* output;
  const Tensor* addend;  // as large as the output, or one row of it
  const Tensor* slopes;
  Range<f32> clamp;

 private:
  bool Absorb(const Node& reader, int input, int operands);
};

}  // namespace tftrim
