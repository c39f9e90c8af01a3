#include "kernels/support/products/matrix_batch.h"

namespace tftrim {
namespace {

Shape BatchOf(const Tensor& matrices, int rank) {
  Shape batch{};
  for (int axis = matrices.rank() - rank; axis < matrices.rank() - 2; ++axis) {
    batch.Append(axis < 0 ? 1 : matrices.dim(axis));
  }
  return batch;
}

int CountOf(const Shape& batch) { return batch.Product(0, batch.rank); }

}  // namespace

Status MatrixBatch::Prepare(Node& node) {
  const Tensor &left = node.input(0), &right = node.input(1);
  const auto& params = node.params<TfLiteBatchMatMulParams>();
  TFTRIM_REQUIRE(node, left.rank() >= 2 && right.rank() >= 2,
                 "both inputs need at least 2 dimensions");
  rows = left.dim(left.rank() - 2 + params.adj_x);
  depth = left.dim(left.rank() - 1 - params.adj_x);
  column_axis = right.rank() - 1 - params.adj_y;
  columns = right.dim(column_axis);
  TFTRIM_REQUIRE(node, right.dim(right.rank() - 2 + params.adj_y) == depth,
                 "the matrices' inner sizes must match");

  const int rank = Max(left.rank(), right.rank());
  left_batch = BatchOf(left, rank);
  right_batch = BatchOf(right, rank);
  Shape shape{};
  for (int axis = 0; axis < rank - 2; ++axis) {
    const int a = left_batch[axis], b = right_batch[axis];
    TFTRIM_REQUIRE(node, a == b || a == 1 || b == 1, "the batch dimensions do not broadcast");
    shape.Append(a == 1 ? b : a);
  }
  shape.Append(rows);
  shape.Append(columns);
  TFTRIM_TRY(node.ResizeOutput(0, shape));

  pairs = shape.Product(0, rank - 2);
  left_rows = CountOf(left_batch) * rows;
  if (CountOf(right_batch) == 1) {
    pairs = 1;
    rows = left_rows;
  }
  if (params.adj_x) transposed_left = node.RequestScratch(left.bytes, 1);
  return kTfLiteOk;
}

WeightMatrices MatrixBatch::MatricesOf(const Tensor& right) const {
  const int matrices = CountOf(right_batch);
  if (column_axis == right.rank() - 1) {
    return {&right, nullptr, matrices, columns, columns * depth, 1, columns};
  }
  return WeightMatrices::ByColumn(right, nullptr, matrices, columns, depth);
}

MatrixBatch::Pair MatrixBatch::PairAt(int index) const {
  Pair pair{0, 0, index * rows * columns};
  for (int axis = left_batch.rank - 1, row_step = rows, matrix_step = 1; index > 0; --axis) {
    const int a = left_batch[axis], b = right_batch[axis], position = index % Max(a, b);
    if (a > 1) pair.first_row += position * row_step;
    if (b > 1) pair.matrix += position * matrix_step;
    row_step *= a;
    matrix_step *= b;
    index /= Max(a, b);
  }
  return pair;
}

}  // namespace tftrim
