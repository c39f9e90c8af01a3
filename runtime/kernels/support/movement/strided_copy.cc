#include "kernels/support/movement/strided_copy.h"

namespace tftrim {
namespace {

template <class CopyRun>
[[gnu::always_inline]] inline void ForEachRun(const Plane& plane, const uint8_t* from, uint8_t* to,
                                              CopyRun copy_run) {
  const CopyAxis inner = plane.inner, outer = plane.outer;
  for (int rows = outer.size; rows > 0; --rows, from += outer.from_stride, to += outer.to_stride) {
    const uint8_t* source = from;
    uint8_t* target = to;
    for (int runs = inner.size; runs > 0; --runs) {
      copy_run(source, target);
      source += inner.from_stride;
      target += inner.to_stride;
    }
  }
}

// A run of one to two words is its first word and its last, which spares a call to memcpy.
template <size_t kWordBytes>
void CopyShortRuns(const Plane& plane, const uint8_t* from, uint8_t* to) {
  const size_t last = plane.run_bytes - kWordBytes;
  ForEachRun(plane, from, to, [last](const uint8_t* source, uint8_t* target) {
    memcpy(target, source, kWordBytes);
    if (kWordBytes > 1 && last) memcpy(target + last, source + last, kWordBytes);
  });
}

}  // namespace

View View::Of(const Shape& shape) {
  View view{shape, {}, 0};
  for (int axis = shape.rank, stride = 1; axis-- > 0; stride *= shape[axis]) {
    view.strides[axis] = stride;
  }
  return view;
}

void Plane::Copy(const uint8_t* from, uint8_t* to) const {
  if (run_bytes > 32) {
    ForEachRun(*this, from, to,
               [&](const uint8_t* source, uint8_t* target) { memcpy(target, source, run_bytes); });
  } else if (run_bytes >= 16) {
    CopyShortRuns<16>(*this, from, to);
  } else if (run_bytes >= 8) {
    CopyShortRuns<8>(*this, from, to);
  } else if (run_bytes >= 4) {
    CopyShortRuns<4>(*this, from, to);
  } else if (run_bytes >= 2) {
    CopyShortRuns<2>(*this, from, to);
  } else if (run_bytes == 1) {
    CopyShortRuns<1>(*this, from, to);
  }
}

StridedCopy StridedCopy::Between(const View& from, const View& to) {
  StridedCopy copy{};
  copy.from_start_ = from.start;
  copy.to_start_ = to.start;
  for (int axis = 0; axis < from.shape.rank; ++axis) {
    copy.AddAxis(from.shape[axis], from.strides[axis], to.strides[axis]);
  }
  return copy;
}

void StridedCopy::AddAxis(int size, int from_stride, int to_stride) {
  is_empty_ |= size == 0;
  if (size <= 1) return;
  const bool continues = rank_ > 0 && axes_[rank_ - 1].from_stride == int64_t{size} * from_stride &&
                         axes_[rank_ - 1].to_stride == int64_t{size} * to_stride;
  if (continues) size *= axes_[--rank_].size;
  axes_[rank_++] = {size, from_stride, to_stride};
}

void StridedCopy::BringSourceRowsInward() {
  for (int axis = 0; axis < rank_ - 2; ++axis) {
    if (axes_[axis].from_stride == 1) Swap(axes_[axis], axes_[axis + 1]);
  }
}

int StridedCopy::RankOfRuns() const {
  return rank_ -
         (rank_ > 0 && axes_[rank_ - 1].from_stride == 1 && axes_[rank_ - 1].to_stride == 1);
}

Plane StridedCopy::plane(int element_bytes) const {
  const auto in_bytes = [&](int axis) -> CopyAxis {
    if (axis < 0) return {1, 0, 0};
    const auto [size, from_stride, to_stride] = axes_[axis];
    return {size, from_stride * element_bytes, to_stride * element_bytes};
  };
  const int rank = RankOfRuns();
  const size_t run = rank < rank_ ? axes_[rank].size : 1;
  return {run * element_bytes, in_bytes(rank - 1), in_bytes(rank - 2)};
}

bool StridedCopy::NextPlane(Cursor& cursor) const {
  for (int axis = RankOfRuns() - 3; axis >= 0; --axis) {
    const auto [size, from_stride, to_stride] = axes_[axis];
    const int steps = cursor.index[axis] + 1 < size ? 1 : 1 - size;
    cursor.index[axis] += steps;
    cursor.from += steps * from_stride;
    cursor.to += steps * to_stride;
    if (steps > 0) return true;
  }
  return false;
}

void StridedCopy::Run(const uint8_t* from, uint8_t* to, int element_bytes) const {
  const Plane runs = plane(element_bytes);
  ForEachPlane(from, to, element_bytes,
               [&](const uint8_t* source, uint8_t* target) { runs.Copy(source, target); });
}

void FillWith(const uint8_t* element, int element_bytes, uint8_t* to, size_t bytes) {
  if (bytes == 0) return;
  int alike = 1;
  while (alike < element_bytes && element[alike] == element[0]) ++alike;
  if (alike == element_bytes) {
    memset(to, element[0], bytes);
    return;
  }
  memcpy(to, element, element_bytes);
  for (size_t done = element_bytes; done < bytes; done += Min(done, bytes - done)) {
    memcpy(to + done, to, Min(done, bytes - done));
  }
}

}  // namespace tftrim
