// StableHLO's gather and scatter both lay windows over an operand, at starts that a tensor of
// indices holds. Their elements form a third tensor: gather's result, or scatter's updates.
#pragma once

#include "core/node.h"

namespace tftrim {

class IndexedWindows {
 public:
  struct Layout {
    // The third tensor's axes that run along a window. The others choose the window.
    Span<const int64_t> window_axes;
    // The operand's axes along which a window has one element, and the third tensor no axis.
    Span<const int64_t> dropped_axes;
    // The operand's axis for each number of a start.
    Span<const int64_t> start_axes;
    // The axis of the indices that holds those numbers. If it is their rank, a start is one number.
    int64_t vector_axis;
  };

  // Elements that follow each other in the third tensor, and are `step` apart in the operand.
  struct Run {
    int in_windows;
    int in_operand;
    int step;
    int count;
  };

  Status Plan(const Node& node, const Tensor& operand, const Tensor& indices, const Layout& layout);

  // The third tensor's shape, for windows of this size along each axis of the operand.
  Shape ShapeFor(const int* window_sizes) const;
  // The reverse, for a shape of the right rank.
  void WindowSizesOf(const Shape& shape, int* window_sizes) const;
  int rank() const { return rank_; }

  // Calls `visit(run)`, in order, for the parts of the windows that lie inside the operand. With
  // `window_sizes`, a window that would stick out is first moved back inside.
  template <class Visit>
  void ForEachRun(const Shape& shape, const Tensor& indices, const int* window_sizes,
                  Visit visit) const {
    const int length = rank_ && axes_[rank_ - 1].of_operand >= 0 ? shape[rank_ - 1] : 1;
    for (int first = 0, count = shape.CheckedCount(); first < count; first += length) {
      visit(RunAt(shape, first, length, indices, window_sizes));
    }
  }

 private:
  // An axis of the third tensor.
  struct Axis {
    int of_operand;  // -1 if it chooses the window
    int size;        // of the indices, if it does
    int index_stride;
  };

  Run RunAt(const Shape& shape, int first, int length, const Tensor& indices,
            const int* window_sizes) const;

  Shape operand_;
  Axis axes_[kMaxRank];
  int rank_;
  Span<const int64_t> start_axes_;
  int vector_stride_;
};

}  // namespace tftrim
