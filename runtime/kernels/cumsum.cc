// CUMSUM.
#include "kernels/kernel.h"
#include "kernels/support/loops/lanes.h"
#include "kernels/support/movement/indices.h"

namespace tftrim {
namespace {

template <class T>
struct Cumsum {
  static Status Prepare(Node& node) { return node.ResizeOutput(0, node.input(0).shape()); }

  static Status Invoke(Node& node) {
    const auto [exclusive, reverse] = node.params<TfLiteCumsumParams>();
    const Shape shape = node.input(0).shape();
    int axis;
    TFTRIM_TRY(ReadAxis(node, node.input(1), shape.rank, axis));
    const int length = shape[axis], width = shape.Product(axis + 1, shape.rank);
    const int step = reverse ? -width : width;
    for (int block = 0, blocks = shape.Product(0, axis); block < blocks; ++block) {
      const int start = (block * length + (reverse ? length - 1 : 0)) * width;
      const T* addend = node.input(0).as<T>() + start;
      T* sums = node.output(0).as<T>() + start;
      for (int i = 0; i < width; ++i) sums[i] = exclusive ? 0 : addend[i];
      if (!exclusive) addend += step;
      for (int row = 1; row < length; ++row, sums += step, addend += step) {
        ForEachIndex(width, [=](ptrdiff_t i) { sums[step + i] = sums[i] + addend[i]; });
      }
    }
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_cumsum) { TFTRIM_KERNEL(CUMSUM, 1, "T, i32 -> T", (f32, i32, i64), Cumsum<T>); }

}  // namespace tftrim
