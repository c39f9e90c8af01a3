// STRIDED_SLICE: indexing as in NumPy. Bit i of each mask speaks of entry i of the index.
#include "kernels/kernel.h"
#include "kernels/support/movement/movement.h"

namespace tftrim {
namespace {

struct StridedSlice : OneCopy {
  static constexpr int kMaxEntries = 32;

  static bool Has(u32 mask, int entry) { return mask >> entry & 1; }

  Status Prepare(Node& node) {
    const auto& params = node.params<TfLiteStridedSliceParams>();
    const int entries = node.input(1).count();
    TFTRIM_REQUIRE(node,
                   entries <= kMaxEntries && node.input(2).count() == entries &&
                       node.input(3).count() >= entries,
                   "begin, end and strides need one length, of at most %d", kMaxEntries);
    const u32 new_axes = params.new_axis_mask & ~params.ellipsis_mask;
    View view = View::Of(node.input(0).shape());
    const int rank = view.shape.rank;
    Shape shape{};
    int axis = 0;
    for (int entry = 0; entry < entries; ++entry) {
      if (Has(params.ellipsis_mask, entry)) {
        int skipped_to = rank;
        for (int later = entry + 1; later < entries; ++later) skipped_to -= !Has(new_axes, later);
        while (axis < skipped_to) shape.Append(view.shape[axis++]);
      } else if (Has(new_axes, entry)) {
        shape.Append(1);
      } else if (axis < rank) {
        TFTRIM_TRY(ApplyEntry(node, entry, axis, view));
        if (!Has(params.shrink_axis_mask, entry)) shape.Append(view.shape[axis]);
        ++axis;
      }
    }
    AppendDims(shape, node.input(0), axis, rank);
    copy = StridedCopy::OutOf(view);
    return node.ResizeOutput(0, shape);
  }

  static Status ApplyEntry(const Node& node, int entry, int axis, View& view) {
    const auto& params = node.params<TfLiteStridedSliceParams>();
    const int size = view.shape[axis], stride = node.input(3).as<i32>()[entry];
    TFTRIM_REQUIRE(node, stride != 0, "a stride must not be 0");
    const bool rises = stride > 0;
    const int low = rises ? 0 : -1, high = low + size;
    const auto position = [=](i64 given) -> int {
      return Clamp<i64>(given < 0 ? given + size : given, low, high);
    };

    int begin = position(node.input(1).as<i32>()[entry]);
    if (Has(params.begin_mask, entry)) begin = rises ? low : high;
    if (Has(params.shrink_axis_mask, entry)) {
      TFTRIM_REQUIRE(node, begin >= 0 && begin < size, "the index is out of range for axis %d",
                     axis);
      view.Narrow(axis, begin, 1);
      return kTfLiteOk;
    }

    int end = position(i64{node.input(2).as<i32>()[entry]} + (params.offset ? begin : 0));
    if (Has(params.end_mask, entry)) end = rises ? high : low;
    const u32 distance = Max(rises ? end - begin : begin - end, 0);
    view.Narrow(axis, begin, DivideRoundingUp<u32>(distance, rises ? stride : -stride), stride);
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_strided_slice) {
  TFTRIM_KERNEL(
      STRIDED_SLICE, 8, "T, $i32, $i32, $i32 -> T",
      (f8e4m3, f8e5m2, f16, bf16, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, bool, str, c64),
      Movement<T, StridedSlice>);
}

}  // namespace tftrim
