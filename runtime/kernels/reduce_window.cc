// REDUCE_WINDOW.
#include "kernels/kernel.h"
#include "kernels/support/windows/window_reduction.h"

namespace tftrim {
namespace {

enum Input { kInput, kInitialValue, kWindowShape, kStrides, kDilations };

template <class T>
struct ReduceWindow {
  Status Prepare(Node& node) {
    const Shape input = node.input(kInput).shape();
    TFTRIM_REQUIRE(node, node.input(kInitialValue).count() > 0, "an initial value is needed");
    for (int i = kWindowShape; i <= kDilations; ++i) {
      TFTRIM_REQUIRE(node, node.input(i).count() >= input.rank,
                     "each axis needs a window size, a stride and a dilation");
    }
    return reduction.Plan(node, input, node.params<TfLiteReduceWindowParams>().reduce_function,
                          node.input(kWindowShape).as<i64>(), node.input(kStrides).as<i64>(),
                          node.input(kDilations).as<i64>());
  }

  Status Invoke(Node& node) const {
    reduction.Run<T>(node.input(kInput).as<Stored<T>>(), *node.input(kInitialValue).as<Stored<T>>(),
                     node.output(0).as<T>());
    return kTfLiteOk;
  }

  WindowReduction reduction;
};

}  // namespace

TFTRIM_MODULE(kernels_reduce_window) {
  TFTRIM_KERNEL(REDUCE_WINDOW, 1, "T, T, $i64, $i64, $i64 -> T",
                (f32, f64, i8, u8, i16, i32, i64, bool), ReduceWindow<T>);
}

}  // namespace tftrim
