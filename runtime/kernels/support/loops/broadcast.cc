#include "kernels/support/loops/broadcast.h"

namespace tftrim {
namespace {

int DimFromEnd(const Shape& shape, int axis) {
  return axis < shape.rank ? shape[shape.rank - 1 - axis] : 1;
}

}  // namespace

Status Broadcast::Prepare(Node& node, int operands) {
  Shape shapes[kMaxOperands];
  for (int i = 0; i < operands; ++i) shapes[i] = node.input(i).shape();
  Shape result;
  TFTRIM_REQUIRE(node, Plan(shapes, operands, result), "the inputs' shapes do not broadcast");
  return node.ResizeOutput(0, result);
}

bool Broadcast::Plan(const Shape* shapes, int operands, Shape& result) {
  *this = {};
  result = {};
  for (int i = 0; i < operands; ++i) result.rank = Max(result.rank, shapes[i].rank);

  int extents[kMaxOperands] = {1, 1, 1};
  int last_spanning = -1;
  for (int axis = 0; axis < result.rank; ++axis) {
    int dim = 1;
    int spanning = 0;  // a bit for each operand that is not repeated along this axis
    for (int i = 0; i < operands; ++i) {
      const int own = DimFromEnd(shapes[i], axis);
      if (own == 1) continue;
      if (dim != 1 && dim != own) return false;
      dim = own;
      spanning |= 1 << i;
    }
    result[result.rank - 1 - axis] = dim;
    if (dim == 1) continue;
    if (spanning != last_spanning) {
      for (int i = 0; i < operands; ++i) strides_[i][rank_] = spanning >> i & 1 ? extents[i] : 0;
      dims_[rank_++] = 1;
      last_spanning = spanning;
    }
    dims_[rank_ - 1] *= dim;
    for (int i = 0; i < operands; ++i) extents[i] *= DimFromEnd(shapes[i], axis);
  }
  if (rank_ == 0) dims_[rank_++] = 1;
  const int count = result.CheckedCount();
  rows_ = count > 0 && dims_[0] > 0 ? count / dims_[0] : 0;
  return true;
}

Broadcast Broadcast::WithLongRows(const Node& node, LongRows& operands) const {
  Broadcast walk = *this;
  for (int i = 0; i < 2; ++i) operands.data[i] = node.input(i).data.data;
  const int repeated = strides_[0][1] != 0;
  const size_t row_bytes = node.input(repeated).bytes;
  if (rank_ != 2 || !step(0) || !step(1) || row_bytes > sizeof(operands.pattern) / kLanes)
    return walk;
  const int copies = Min<int>(sizeof(operands.pattern) / kLanes / row_bytes * kLanes, rows_);
  for (int i = 0; i < copies; ++i)
    memcpy(operands.pattern + i * row_bytes, operands.data[repeated], row_bytes);
  operands.data[repeated] = operands.pattern;
  walk.strides_[1 - repeated][1] = walk.dims_[0] *= copies;
  return walk;
}

Broadcast::Cursor Broadcast::RowAt(int row) const {
  Cursor cursor{};
  for (int axis = 1; row > 0; row /= dims_[axis++]) {
    cursor.index[axis] = row % dims_[axis];
    for (int i = 0; i < kMaxOperands; ++i)
      cursor.operand[i] += cursor.index[axis] * strides_[i][axis];
  }
  return cursor;
}

void Broadcast::Carry(Cursor& cursor) const {
  for (int axis = 1; axis < rank_; ++axis) {
    const bool wraps = ++cursor.index[axis] == dims_[axis];
    const int move = wraps ? 1 - dims_[axis] : 1;
    for (int i = 0; i < kMaxOperands; ++i) cursor.operand[i] += move * strides_[i][axis];
    if (!wraps) return;
    cursor.index[axis] = 0;
  }
}

}  // namespace tftrim
