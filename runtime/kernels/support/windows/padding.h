// For ops that surround their input with other elements.
#pragma once

#include "kernels/support/movement/movement.h"

namespace tftrim {

// How many elements go before and after the input along one axis.
struct Margins {
  // Row `axis` of a matrix of two columns, which must have `axes` rows.
  Status Read(const Node& node, const Tensor& matrix, int axes, int axis) {
    TFTRIM_REQUIRE(node, matrix.rank() == 2 && matrix.dim(0) == axes && matrix.dim(1) == 2,
                   "tensor '%s' needs the shape [%d, 2]", matrix.name, axes);
    const i64 first = IndexAt(matrix, 2 * axis), second = IndexAt(matrix, 2 * axis + 1);
    TFTRIM_REQUIRE(node, Min(first, second) >= 0 && Max(first, second) <= INT32_MAX,
                   "tensor '%s' holds a negative or huge margin", matrix.name);
    before = first;
    after = second;
    return kTfLiteOk;
  }

  i64 total() const { return i64{before} + after; }

  int before;
  int after;
};

// Sizes output 0 for input 0 with the margins in input 1, and finds the input's place in it.
inline Status PlanPadding(Node& node, View& interior, Margins (&margins)[kMaxRank]) {
  const Tensor& input = node.input(0);
  Shape shape{};
  for (int axis = 0; axis < input.rank(); ++axis) {
    TFTRIM_TRY(margins[axis].Read(node, node.input(1), input.rank(), axis));
    shape.Append(input.dim(axis) + margins[axis].total());
  }
  interior = View::Of(shape);
  for (int axis = 0; axis < input.rank(); ++axis) {
    interior.Narrow(axis, margins[axis].before, input.dim(axis));
  }
  return node.ResizeOutput(0, shape);
}

// The element that stands for 0 in a tensor, quantized or not. All targets are little-endian.
struct ZeroElement {
  explicit ZeroElement(const Tensor& tensor)
      : words{tensor.type == kTfLiteInt8 || tensor.type == kTfLiteUInt8 ||
                      tensor.type == kTfLiteInt16
                  ? tensor.params.zero_point
                  : 0} {}

  const u8* bytes() const { return reinterpret_cast<const u8*>(words); }

  i32 words[4];
};

}  // namespace tftrim
