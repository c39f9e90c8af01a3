#include "kernels/support/movement/indexed_windows.h"

#include "kernels/support/movement/indices.h"

namespace tftrim {
namespace {

// Sets a bit for each axis. False if one is out of range, or is there twice.
bool MarkAxes(Span<const int64_t> axes, int rank, unsigned& marks) {
  marks = 0;
  for (const int64_t axis : axes) {
    if (axis < 0 || axis >= rank || marks >> axis & 1) return false;
    marks |= 1u << axis;
  }
  return true;
}

}  // namespace

Status IndexedWindows::Plan(const Node& node, const Tensor& operand, const Tensor& indices,
                            const Layout& layout) {
  operand_ = operand.shape();
  start_axes_ = layout.start_axes;
  const Shape of_indices = indices.shape();
  TFTRIM_REQUIRE(node, layout.vector_axis >= 0 && layout.vector_axis <= of_indices.rank,
                 "index_vector_dim is out of range");
  const int vector_axis = static_cast<int>(layout.vector_axis);
  const bool has_vector_axis = vector_axis < of_indices.rank;
  TFTRIM_REQUIRE(node, start_axes_.size == (has_vector_axis ? of_indices[vector_axis] : 1),
                 "each start must have %d numbers", start_axes_.size);
  vector_stride_ = of_indices.Product(vector_axis + has_vector_axis, of_indices.rank);

  rank_ = of_indices.rank - has_vector_axis + layout.window_axes.size;
  unsigned along_window, dropped, started;
  TFTRIM_REQUIRE(node,
                 rank_ <= kMaxRank && MarkAxes(layout.window_axes, rank_, along_window) &&
                     MarkAxes(layout.dropped_axes, operand_.rank, dropped) &&
                     MarkAxes(start_axes_, operand_.rank, started) &&
                     layout.window_axes.size + layout.dropped_axes.size == operand_.rank,
                 "its lists of axes do not fit the ranks of its inputs");
  for (int axis = 0, of_operand = 0, of_index = 0; axis < rank_; ++axis) {
    if (along_window >> axis & 1) {
      while (dropped >> of_operand & 1) ++of_operand;
      axes_[axis] = {of_operand++, 0, 0};
    } else {
      of_index += of_index == vector_axis;
      axes_[axis] = {-1, of_indices[of_index], of_indices.Product(of_index + 1, of_indices.rank)};
      ++of_index;
    }
  }
  return kTfLiteOk;
}

Shape IndexedWindows::ShapeFor(const int* window_sizes) const {
  Shape shape{};
  for (const Axis& axis : Span<const Axis>{axes_, rank_}) {
    shape.Append(axis.of_operand >= 0 ? window_sizes[axis.of_operand] : axis.size);
  }
  return shape;
}

void IndexedWindows::WindowSizesOf(const Shape& shape, int* window_sizes) const {
  for (int axis = 0; axis < rank_; ++axis) {
    if (axes_[axis].of_operand >= 0) window_sizes[axes_[axis].of_operand] = shape[axis];
  }
}

IndexedWindows::Run IndexedWindows::RunAt(const Shape& shape, int first, int length,
                                          const Tensor& indices, const int* window_sizes) const {
  int64_t position[kMaxRank] = {};
  int start_at = 0;
  for (int axis = rank_ - 1, rest = first; axis >= 0; rest /= shape[axis--]) {
    const int index = rest % shape[axis];
    if (axes_[axis].of_operand >= 0) position[axes_[axis].of_operand] = index;
    start_at += index * axes_[axis].index_stride;
  }
  for (const int64_t given : start_axes_) {
    const int axis = static_cast<int>(given);
    const int64_t start = IndexAt(indices, start_at);
    position[axis] += window_sizes ? Clamp<int64_t>(start, 0, operand_[axis] - window_sizes[axis])
                                   : Clamp<int64_t>(start, -INT32_MAX, INT32_MAX);
    start_at += vector_stride_;
  }

  const int run_axis = length > 1 ? axes_[rank_ - 1].of_operand : -1;
  Run run{first, 0, 1, 1};
  for (int axis = operand_.rank - 1, stride = 1; axis >= 0; stride *= operand_[axis--]) {
    const int64_t begin = Max<int64_t>(position[axis], 0);
    const int64_t end =
        Min<int64_t>(position[axis] + (axis == run_axis ? length : 1), operand_[axis]);
    if (begin >= end) return {};
    run.in_operand += static_cast<int>(begin) * stride;
    if (axis != run_axis) continue;
    run.in_windows += static_cast<int>(begin - position[axis]);
    run.step = stride;
    run.count = static_cast<int>(end - begin);
  }
  return run;
}

}  // namespace tftrim
