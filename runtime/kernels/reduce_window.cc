// REDUCE_WINDOW.
#include "kernels/kernel.h"
#include "kernels/support/range.h"
#include "kernels/support/stored_bool.h"
#include "kernels/support/window.h"

namespace tftrim {
namespace {

enum Input { kInput, kInitialValue, kWindowShape, kStrides, kDilations };

// Visits the points of a grid that is laid over a tensor, in order.
struct Grid {
  struct Point {
    int offset;
    int index[kMaxRank];
  };

  // After the last point it returns false.
  bool Advance(Point& point) const {
    for (int axis = shape.rank; axis-- > 0;) {
      point.offset += steps[axis];
      if (++point.index[axis] < shape[axis]) return true;
      point.offset -= steps[axis] * shape[axis];
      point.index[axis] = 0;
    }
    return false;
  }

  Shape shape;
  int steps[kMaxRank];
};

template <class T>
T Apply(TfLiteReduceWindowFunction function, T a, T b) {
  switch (function) {
    case TfLiteReduceWindowFunctionAdd:
      return a + b;
    case TfLiteReduceWindowFunctionMul:
      return a * b;
    case TfLiteReduceWindowFunctionMin:
      return a <= b ? a : b;
    case TfLiteReduceWindowFunctionMax:
      return a >= b ? a : b;
    case TfLiteReduceWindowFunctionAll:
      return a && b;
    default:
      return a || b;
  }
}

template <class T>
struct ReduceWindow {
  Status Prepare(Node& node) {
    const Shape input = node.input(kInput).shape();
    function = node.params<TfLiteReduceWindowParams>().reduce_function;
    TFTRIM_REQUIRE(
        node,
        function >= TfLiteReduceWindowFunctionAdd && function <= TfLiteReduceWindowFunctionAny,
        "the function must be add, mul, minimum, maximum, all or any");
    TFTRIM_REQUIRE(node, node.input(kInitialValue).count() > 0, "an initial value is needed");
    for (int i = kWindowShape; i <= kDilations; ++i) {
      TFTRIM_REQUIRE(node, node.input(i).count() >= input.rank,
                     "each axis needs a window size, a stride and a dilation");
    }
    origins.shape.rank = window.shape.rank = input.rank;
    for (int axis = 0; axis < input.rank; ++axis) {
      const auto given = [&](int which) {
        return Saturate<i32>(node.input(which).as<i64>()[axis]);
      };
      WindowAxis along;
      TFTRIM_TRY(along.Plan(node, kTfLitePaddingValid, input[axis], given(kWindowShape),
                            given(kStrides), given(kDilations)));
      const int step = input.Product(axis + 1, input.rank);
      origins.shape[axis] = along.output;
      origins.steps[axis] = step * along.stride;
      window.shape[axis] = along.taps;
      window.steps[axis] = step * along.dilation;
    }
    return node.ResizeOutput(0, origins.shape);
  }

  Status Invoke(Node& node) const {
    const Stored<T>* input = node.input(kInput).as<Stored<T>>();
    T* output = node.output(0).as<T>();
    Grid::Point origin{}, tap{};
    do {
      T total = *node.input(kInitialValue).as<Stored<T>>();
      do {
        total = Apply<T>(function, total, input[origin.offset + tap.offset]);
      } while (window.Advance(tap));
      *output++ = total;
    } while (origins.Advance(origin));
    return kTfLiteOk;
  }

  Grid origins, window;
  TfLiteReduceWindowFunction function;
};

}  // namespace

TFTRIM_MODULE(kernels_reduce_window) {
  TFTRIM_KERNEL(REDUCE_WINDOW, 1, "T, T, $i64, $i64, $i64 -> T",
                (f32, f64, i8, u8, i16, i32, i64, bool), ReduceWindow<T>);
}

}  // namespace tftrim
