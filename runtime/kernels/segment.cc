// SEGMENT_SUM, and UNSORTED_SEGMENT_SUM, _PROD, _MAX and _MIN.
#include "kernels/kernel.h"
#include "kernels/support/loops/combiners.h"

namespace tftrim {
namespace {

// There is an id for each slice of the data, and a slice of the output for each segment.
Status ResizeForSegments(Node& node, i64 segments) {
  const Tensor &data = node.input(0), &ids = node.input(1);
  Shape shape{};
  shape.Append(segments);
  bool fits = ids.rank() <= data.rank();
  for (int axis = 0; axis < data.rank(); ++axis) {
    if (axis < ids.rank()) {
      fits &= ids.dim(axis) == data.dim(axis);
    } else {
      shape.Append(data.dim(axis));
    }
  }
  TFTRIM_REQUIRE(node, fits, "the data's shape must start with that of the segment ids");
  return node.ResizeOutput(0, shape);
}

Span<const i32> SegmentIds(const Node& node) {
  return {node.input(1).as<i32>(), node.input(1).count()};
}

// Slices with a negative id are left out.
template <class T, class Combiner>
struct UnsortedSegments {
  static Status Prepare(Node& node) {
    TFTRIM_REQUIRE(node, node.input(2).count() == 1, "the segment count must be one number");
    return ResizeForSegments(node, *node.input(2).as<i32>());
  }

  static Status Invoke(Node& node) {
    Tensor& output = node.output(0);
    const int segments = output.dim(0), width = output.count() / segments;
    FillRow(output.as<T>(), output.count(), kFiniteIdentity<Combiner, T>);
    const T* slice = node.input(0).as<T>();
    for (const i32 id : SegmentIds(node)) {
      TFTRIM_REQUIRE(node, id < segments, "segment id %d must be below %d", id, segments);
      if (id >= 0) CombineRows<Combiner>(output.as<T>() + id * width, slice, width);
      slice += width;
    }
    return kTfLiteOk;
  }
};

template <class T>
struct SegmentSum : UnsortedSegments<T, Plus> {
  static Status Prepare(Node& node) {
    i64 last = -1;
    for (const i32 id : SegmentIds(node)) {
      TFTRIM_REQUIRE(node, id >= 0 && id >= last, "segment ids must be sorted and not negative");
      last = id;
    }
    return ResizeForSegments(node, last + 1);
  }
};

}  // namespace

TFTRIM_MODULE(kernels_segment) {
  TFTRIM_KERNEL(SEGMENT_SUM, 1, "T, $i32 -> T", (f32, i32), SegmentSum<T>);
  TFTRIM_KERNEL(UNSORTED_SEGMENT_SUM, 1, "T, i32, $i32 -> T", (f32, i32),
                UnsortedSegments<T, Plus>);
  TFTRIM_KERNEL(UNSORTED_SEGMENT_PROD, 1, "T, i32, $i32 -> T", (f32, i32),
                UnsortedSegments<T, Times>);
  TFTRIM_KERNEL(UNSORTED_SEGMENT_MAX, 1, "T, i32, $i32 -> T", (f32, i32),
                UnsortedSegments<T, Largest>);
  TFTRIM_KERNEL(UNSORTED_SEGMENT_MIN, 1, "T, i32, $i32 -> T", (f32, i32),
                UnsortedSegments<T, Smallest>);
}

}  // namespace tftrim
