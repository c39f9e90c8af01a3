// Copying whole tensors of any type, for ops that pass values between graphs and resources.
#pragma once

#include "core/subgraph.h"

namespace tftrim {

bool SameDims(const Tensor& a, const Tensor& b);

// Copies to a tensor of `graph`. A late one takes the value's shape; any other must have it.
Status CopyTensor(const Node& node, const Tensor& from, Subgraph& graph, int tensor_index);

inline Status CopyToOutput(const Node& node, const Tensor& from, int output) {
  return CopyTensor(node, from, node.subgraph(), node.outputs->data[output]);
}

}  // namespace tftrim
