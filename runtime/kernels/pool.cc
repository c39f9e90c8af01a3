// AVERAGE_POOL_2D, MAX_POOL_2D and L2_POOL_2D.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/activation.h"
#include "kernels/support/loops/combiners.h"
#include "kernels/support/loops/parallel_lanes.h"
#include "kernels/support/windows/pool_window.h"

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
    return window.Prepare(node, params);
  }

  Status Invoke(Node& node) const {
    ParallelInLanes(node, window.output_rows(), [&](int begin, int end, int) TFTRIM_IN_LANES {
      const int channels = window.channels, image_size = window.y.input * window.x.input * channels;
      T* output = node.output(0).as<T>() + begin * window.x.output * channels;
      for (int row = begin; row < end; ++row) {
        const T* image = node.input(0).as<T>() + row / window.y.output * image_size;
        const Range<int> ys = Covered(window.y, row % window.y.output);
        for (int column = 0; column < window.x.output; ++column, output += channels) {
          const Range<int> xs = Covered(window.x, column);
          for (int next = 0; next < channels; next += channels < kLanes ? 1 : kLanes) {
            // The last block of channels overlaps the one before it.
            const int first = Min(next, channels - kLanes);
            if (first >= 0) {
              PoolChannels<kLanes>(image + first, ys, xs, output + first);
            } else {
              PoolChannels<1>(image + next, ys, xs, output + next);
            }
          }
        }
      }
    });
    return kTfLiteOk;
  }

  template <int kCount>
  [[gnu::always_inline]] void PoolChannels(const T* image, Range<int> ys, Range<int> xs,
                                           T* output) const {
    const ptrdiff_t channels = window.channels;
    const Range<Total> clamp = range;
    Total totals[kCount];
    ForEachLane<kCount>([&](int i) { totals[i] = Method::template kIdentity<Total>; });
    for (int y = ys.low; y <= ys.high; ++y) {
      const T* values = image + (y * window.x.input + xs.low) * channels;
      for (int x = xs.low; x <= xs.high; ++x, values += channels) {
        ForEachLane<kCount>(
            [&](int i) { totals[i] = Method::template Of<Total>(totals[i], values[i]); });
      }
    }
    const int count = (ys.high - ys.low + 1) * (xs.high - xs.low + 1);
    ForEachLane<kCount>([&](int i) { output[i] = clamp.Clamp(Method::Finish(totals[i], count)); });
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
