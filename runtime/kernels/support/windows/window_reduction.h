// Combines the elements under each position of a window that slides along every axis.
#pragma once

#include "kernels/support/elementwise/element_function.h"
#include "kernels/support/numbers/range.h"
#include "kernels/support/windows/window.h"

namespace tftrim {

class WindowReduction {
 public:
  // Each list has a number for each axis. It sizes the node's output.
  Status Plan(Node& node, const Shape& input, ElementFunction function, const i64* sizes,
              const i64* strides, const i64* dilations) {
    TFTRIM_REQUIRE(
        node,
        function >= TfLiteReduceWindowFunctionAdd && function <= TfLiteReduceWindowFunctionAny,
        "the function must be add, mul, minimum, maximum, all or any");
    function_ = function;
    origins_.shape.rank = window_.shape.rank = input.rank;
    for (int axis = 0; axis < input.rank; ++axis) {
      WindowAxis along;
      TFTRIM_TRY(along.Plan(node, kTfLitePaddingValid, input[axis], Saturate<i32>(sizes[axis]),
                            Saturate<i32>(strides[axis]), Saturate<i32>(dilations[axis])));
      const int step = input.Product(axis + 1, input.rank);
      origins_.shape[axis] = along.output;
      origins_.steps[axis] = step * along.stride;
      window_.shape[axis] = along.taps;
      window_.steps[axis] = step * along.dilation;
    }
    return node.ResizeOutput(0, origins_.shape);
  }

  template <class T>
  void Run(const Stored<T>* input, T initial, T* output) const {
    Grid::Point origin{}, tap{};
    do {
      T total = initial;
      do {
        total = Apply<T>(function_, total, input[origin.offset + tap.offset]);
      } while (window_.Advance(tap));
      *output++ = total;
    } while (origins_.Advance(origin));
  }

 private:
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

  Grid origins_, window_;
  ElementFunction function_;
};

}  // namespace tftrim
