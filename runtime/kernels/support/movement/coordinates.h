// For ops that address an array by the coordinates in a tensor.
#pragma once

#include "kernels/support/movement/indices.h"

namespace tftrim {

// Fails unless element `position` of `indices` is in [0, size).
inline Status ReadIndex(const Node& node, const Tensor& indices, int position, int size,
                        int& index) {
  const int64_t given = IndexAt(indices, position);
  TFTRIM_REQUIRE(node, given >= 0 && given < size,
                 "an index is out of range for an axis of size %d", size);
  index = static_cast<int>(given);
  return kTfLiteOk;
}

// The shape of the slices of `array` that `indices` names, by the coordinates along its last axis.
inline Shape ShapeOfSlices(const Tensor& indices, const Tensor& array) {
  Shape shape{};
  AppendDims(shape, indices, 0, indices.rank() - 1);
  AppendDims(shape, array, indices.last_dim(), array.rank());
  return shape;
}

// Each point is `depth` coordinates, along the first axes of `array`, and names a slice of it.
// Calls `visit(point, slice)` with the number of each point and of its slice.
template <class Visit>
Status ForEachPoint(const Node& node, const Tensor& indices, int points, int depth,
                    const Tensor& array, Visit visit) {
  for (int point = 0; point < points; ++point) {
    size_t slice = 0;
    for (int axis = 0; axis < depth; ++axis) {
      int index;
      TFTRIM_TRY(ReadIndex(node, indices, point * depth + axis, array.dim(axis), index));
      slice = slice * array.dim(axis) + index;
    }
    visit(point, slice);
  }
  return kTfLiteOk;
}

}  // namespace tftrim
