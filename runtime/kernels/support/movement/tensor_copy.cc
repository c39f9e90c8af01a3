#include "kernels/support/movement/tensor_copy.h"

namespace tftrim {

bool SameDims(const Tensor& a, const Tensor& b) {
  if (a.rank() != b.rank()) return false;
  for (int axis = 0; axis < a.rank(); ++axis) {
    if (a.dim(axis) != b.dim(axis)) return false;
  }
  return true;
}

Status CopyTensor(const Node& node, const Tensor& from, Subgraph& graph, int tensor_index) {
  Tensor& to = graph.tensor(tensor_index);
  TFTRIM_REQUIRE(node, from.type == to.type, "tensor '%s' is %s, but is given %s", to.name,
                 TypeName(to.type), TypeName(from.type));
  const bool same_shape = SameDims(from, to);
  if (!graph.tensor_states[tensor_index].is_late) {
    TFTRIM_REQUIRE(node, same_shape, "tensor '%s' is given a value of another shape", to.name);
  } else if (!same_shape || !to.data.data) {
    TFTRIM_TRY(graph.Resize(tensor_index, from.shape()));
  }
  if (to.type == kTfLiteString) TFTRIM_TRY(graph.ResizeBytes(tensor_index, from.bytes));
  TFTRIM_REQUIRE(node, from.bytes == to.bytes, "tensor '%s' must be dense", from.name);
  if (to.bytes) memcpy(to.data.data, from.data.data, to.bytes);
  return kTfLiteOk;
}

}  // namespace tftrim
