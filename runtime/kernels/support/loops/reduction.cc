#include "kernels/support/loops/reduction.h"

#include "kernels/support/movement/indices.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

Status Reduction::Prepare(Node& node) {
  const Tensor &input = node.input(0), &axes = node.input(1);
  unsigned reduced = 0;
  // A scalar takes any axes.
  for (int i = 0, count = input.rank() ? axes.count() : 0; i < count; ++i) {
    int axis;
    TFTRIM_TRY(ResolveAxis(node, IndexAt(axes, i), input.rank(), axis));
    reduced |= 1u << axis;
  }
  Shape shapes[] = {input.shape(), input.shape()};
  Shape &kept = shapes[0], squeezed{};
  size_ = 1;
  for (int axis = 0; axis < kept.rank; ++axis) {
    if (reduced >> axis & 1) {
      size_ *= kept[axis];
      kept[axis] = 1;
    } else {
      squeezed.Append(kept[axis]);
    }
  }
  Shape whole;
  walk_.Plan(shapes, 2, whole);
  return node.ResizeOutput(0, node.params<TfLiteReducerParams>().keep_dims ? kept : squeezed);
}

}  // namespace tftrim
