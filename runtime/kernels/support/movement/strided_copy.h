// Copies elements between any two regular layouts, whatever their type.
#pragma once

#include "core/tensor.h"

namespace tftrim {

// Some of an array's elements, seen as an array. Positions are in elements.
struct View {
  // All of a row-major array.
  static View Of(const Shape& shape);

  // Keeps `size` indices of an axis, from `first` on and `step` apart.
  void Narrow(int axis, int first, int size, int step = 1) {
    start += first * strides[axis];
    strides[axis] *= step;
    shape[axis] = size;
  }

  Shape shape;
  int strides[kMaxRank];
  int start;
};

struct CopyAxis {
  int size;
  ptrdiff_t from_stride;
  ptrdiff_t to_stride;
};

// A grid of contiguous runs, with strides in bytes.
struct Plane {
  void Copy(const uint8_t* from, uint8_t* to) const;

  size_t run_bytes;
  CopyAxis inner;
  CopyAxis outer;
};

// Neighbouring axes that continue each other are merged, so the copy is of few, long runs. A zeroed
// one copies one element.
class StridedCopy {
 public:
  static constexpr int kMaxAxes = 2 * kMaxRank;

  // The views have the same shape.
  static StridedCopy Between(const View& from, const View& to);
  // Into a row-major array of the view's shape.
  static StridedCopy OutOf(const View& from) { return Between(from, View::Of(from.shape)); }

  // Outermost first, with strides in elements.
  void AddAxis(int size, int from_stride, int to_stride);
  // Makes the axis that is contiguous in the source, if any, the second innermost.
  void BringSourceRowsInward();

  void Run(const uint8_t* from, uint8_t* to, int element_bytes) const;

  // The innermost axes.
  Plane plane(int element_bytes) const;

  // Calls `visit(from, to)` with the start of each plane, in order.
  template <class Visit>
  void ForEachPlane(const uint8_t* from, uint8_t* to, ptrdiff_t element_bytes, Visit visit) const {
    if (is_empty_) return;
    Cursor cursor{from_start_, to_start_, {}};
    do {
      visit(from + cursor.from * element_bytes, to + cursor.to * element_bytes);
    } while (NextPlane(cursor));
  }

 private:
  struct Cursor {
    ptrdiff_t from;
    ptrdiff_t to;
    int index[kMaxAxes];
  };

  // How many axes there are around the contiguous runs.
  int RankOfRuns() const;
  bool NextPlane(Cursor& cursor) const;

  CopyAxis axes_[kMaxAxes];
  int rank_;
  int from_start_;
  int to_start_;
  bool is_empty_;
};

// Repeats one element over `bytes` bytes.
void FillWith(const uint8_t* element, int element_bytes, uint8_t* to, size_t bytes);

}  // namespace tftrim
