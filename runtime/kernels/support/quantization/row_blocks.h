// Tensors that are quantized in blocks along their rows, with a float16 scale and no zero point.
#pragma once

#include "core/node.h"
#include "kernels/support/numbers/element_types.h"

namespace tftrim {

struct RowBlocks {
  Status Prepare(const Node& node, const Tensor& blockwise, int row_size) {
    const auto& details = *static_cast<const BlockQuantization*>(blockwise.quantization.params);
    size = details.blocksize;
    TFTRIM_REQUIRE(node, size > 0 && row_size > 0 && row_size % size == 0,
                   "the block size must divide the rows of '%s'", blockwise.name);
    in_row = row_size / size;
    const Tensor& stored = node.tensor(details.scale);
    TFTRIM_REQUIRE(node,
                   stored.type == kTfLiteFloat16 && stored.is_constant() && !stored.sparsity &&
                       stored.count() == blockwise.count() / size && !HasZeroPoints(node, details),
                   "each block needs a constant float16 scale, and the zero point 0");
    stored_scales = &stored;
    return kTfLiteOk;
  }

  int size;
  int in_row;
  const Tensor* stored_scales;  // float16

 private:
  // A file that leaves the field out names tensor 0.
  static bool HasZeroPoints(const Node& node, const BlockQuantization& details) {
    if (details.zero_point <= 0) return false;
    if (static_cast<size_t>(details.zero_point) >= node.context->tensors_size) return true;
    const Tensor& zero_points = node.tensor(details.zero_point);
    if (!zero_points.is_constant()) return true;
    for (size_t i = 0; i < zero_points.bytes; ++i) {
      if (zero_points.as<u8>()[i]) return true;
    }
    return false;
  }
};

}  // namespace tftrim
