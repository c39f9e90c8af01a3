// Expanding tensors that are stored sparsely.
#pragma once

#include "core/node.h"

namespace tftrim {

// Writes the stored values of `sparse` to their places in `dense`, which the caller has zeroed.
Status ExpandSparse(const Node& node, const Tensor& sparse, void* dense);

// A dense copy of a sparse constant, which lasts as long as the node.
struct ExpandedTensor {
  Status Prepare(Node& node, const Tensor& sparse) {
    if (tensor.data.data) return kTfLiteOk;
    uint8_t* values;
    const size_t bytes = BytesFor(sparse.type, sparse.count());
    TFTRIM_TRY(node.AllocateLasting(values, bytes));
    TFTRIM_TRY(ExpandSparse(node, sparse, values));
    tensor = sparse;
    tensor.sparsity = nullptr;
    tensor.data.data = values;
    tensor.bytes = bytes;
    return kTfLiteOk;
  }

  Tensor tensor;
};

}  // namespace tftrim
