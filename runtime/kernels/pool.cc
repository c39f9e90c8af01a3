// AVERAGE_POOL_2D, MAX_POOL_2D and L2_POOL_2D.
#include "kernels/kernel.h"
#include "kernels/support/activation.h"
#include "kernels/support/combiners.h"
#include "kernels/support/pool_window.h"

namespace tftrim {
namespace {

// A method combines a window's values into a total, and makes the result of that and their count.

struct Maximum : Largest {
  template <class Total>
  static Total Finish(Total total, int) {
    return total;
  }
};

struct Average : Plus {
  static f32 Finish(f32 total, int count) { return total / count; }
  // Through a double, which is exact here and, unlike an integer division, has vector forms.
  static i32 Finish(i32 total, int count) {
    const i32 nudged = total + (total > 0 ? count / 2 : -(count / 2));
    return static_cast<i32>(static_cast<f64>(nudged) / count);
  }
};

struct RootMeanSquare : Plus {
  template <class T>
  static T Of(T total, T value) {
    return total + value * value;
  }
  static f32 Finish(f32 total, int count) { return sqrtf(total / count); }
};

// Quantized values are pooled as they are stored: the output shares the input's scale.
template <class T, class Total, class Method>
struct Pool2D {
  Status Prepare(Node& node) {
    const auto& params = node.params<TfLitePoolParams>();
    if constexpr (kIsFloat<T>) {
      range = ActivationRange<T>(params.activation);
    } else {
      const auto [low, high] = QuantizedActivationRange<T>(params.activation, node.output(0));
      range = {static_cast<Total>(low), static_cast<Total>(high)};
    }
    TFTRIM_TRY(window.Prepare(node, params));
    if constexpr (!kSame<T, Total>) {
      node.RequestScratch(SizeProduct(window.channels, node.thread_count()), sizeof(Total));
    }
    return kTfLiteOk;
  }

  Status Invoke(Node& node) const {
    node.ParallelFor(window.output_rows(), [&](int begin, int end, int thread) {
      for (int row = begin; row < end; ++row) PoolRow(node, row, thread);
    });
    return kTfLiteOk;
  }

  void PoolRow(Node& node, int row, int thread) const {
    const int channels = window.channels, width = window.x.input;
    const T* image =
        node.input(0).as<T>() + row / window.y.output * window.y.input * width * channels;
    T* output = node.output(0).as<T>() + row * window.x.output * channels;
    const Range<int> ys = Covered(window.y, row % window.y.output);
    const Range<Total> clamp = range;
    for (int column = 0; column < window.x.output; ++column, output += channels) {
      const Range<int> xs = Covered(window.x, column);
      Total* totals = kSame<T, Total> ? reinterpret_cast<Total*>(output)
                                      : node.scratch<Total>() + thread * channels;
      FillRow(totals, channels, Method::template kIdentity<Total>);
      for (int y = ys.low; y <= ys.high; ++y) {
        for (int x = xs.low; x <= xs.high; ++x) {
          CombineRows<Method>(totals, image + (y * width + x) * channels, channels);
        }
      }
      const int count = (ys.high - ys.low + 1) * (xs.high - xs.low + 1);
      MapInLanes(totals, output, channels,
                 [=](Total total) { return clamp.Clamp(Method::Finish(total, count)); });
    }
  }

  PoolWindow window;
  Range<Total> range;
};

}  // namespace

TFTRIM_MODULE(kernels_pool) {
  TFTRIM_KERNEL(AVERAGE_POOL_2D, 3, "T -> T", (f32), Pool2D<T, f32, Average>);
  TFTRIM_KERNEL(AVERAGE_POOL_2D, 3, "T -> T", (i8, u8, i16), Pool2D<T, i32, Average>);
  TFTRIM_KERNEL(MAX_POOL_2D, 3, "T -> T", (f32, i8, u8, i16), Pool2D<T, T, Maximum>);
  TFTRIM_KERNEL(L2_POOL_2D, 1, "T -> T", (f32), Pool2D<T, f32, RootMeanSquare>);
}

}  // namespace tftrim
