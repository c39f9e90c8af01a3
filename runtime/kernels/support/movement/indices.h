// Reading the integer tensors that hold axes, shapes and indices.
#pragma once

#include "core/node.h"

namespace tftrim {

// An element of an int8, int16, int32 or int64 tensor.
inline int64_t IndexAt(const Tensor& tensor, int position) {
  if (tensor.type == kTfLiteInt32) return tensor.data.i32[position];
  if (tensor.type == kTfLiteInt64) return tensor.data.i64[position];
  return tensor.type == kTfLiteInt16 ? tensor.data.i16[position] : tensor.as<int8_t>()[position];
}

// The shape that such a tensor spells out. Resizing to it fails if it is no valid shape.
inline Shape ShapeFrom(const Tensor& tensor) {
  Shape shape{};
  for (int i = 0; i < Min(tensor.count(), kMaxRank + 1); ++i) shape.Append(IndexAt(tensor, i));
  return shape;
}

// Appends the tensor's dimensions in [begin, end).
inline void AppendDims(Shape& shape, const Tensor& tensor, int begin, int end) {
  for (int axis = begin; axis < end; ++axis) shape.Append(tensor.dim(axis));
}

// The tensor's shape with one more dimension, at `axis`.
inline Shape WithAxisInserted(const Tensor& tensor, int axis, int64_t size) {
  Shape shape{};
  AppendDims(shape, tensor, 0, axis);
  shape.Append(size);
  AppendDims(shape, tensor, axis, tensor.rank());
  return shape;
}

// Turns an axis that may count from the end into one in [0, rank).
inline Status ResolveAxis(const Node& node, int64_t given, int rank, int& axis) {
  TFTRIM_REQUIRE(node, given >= -rank && given < rank, "axis %d is out of range for %d dimensions",
                 static_cast<int>(given), rank);
  axis = static_cast<int>(given < 0 ? given + rank : given);
  return kTfLiteOk;
}

// The same, for an axis given as a tensor of one element.
inline Status ReadAxis(const Node& node, const Tensor& tensor, int rank, int& axis) {
  TFTRIM_REQUIRE(node, tensor.count() == 1, "the axis must be one number");
  return ResolveAxis(node, IndexAt(tensor, 0), rank, axis);
}

}  // namespace tftrim
