// MediaPipe's MaxPoolingWithArgmax2D, and MaxUnpooling2D, which undoes it.
//
// TensorFlow Lite runs them only in its default delegate, so they follow that: windows do not
// overlap, and an index counts a window's cells column by column. Although its tensor is declared
// as float32, it holds the bits of an integer.
#include "kernels/kernel.h"
#include "kernels/support/loops/lanes.h"
#include "kernels/support/options/raw_options.h"
#include "kernels/support/windows/pool_window.h"

namespace tftrim {
namespace {

// The options are the start of a TfLitePoolParams.
Status ReadOptions(const Node& node, TfLitePoolParams& params) {
  TFTRIM_TRY(ReadRawOptions(node, offsetof(TfLitePoolParams, computed), params));
  TFTRIM_REQUIRE(node,
                 params.filter_height > 0 && params.filter_height == params.stride_height &&
                     params.filter_width > 0 && params.filter_width == params.stride_width &&
                     Load<i32>(&params.activation) == kTfLiteActNone,
                 "the strides must equal the window's size, with no fused activation");
  return kTfLiteOk;
}

struct ArgmaxPool {
  Status Prepare(Node& node) {
    TfLitePoolParams params;
    TFTRIM_TRY(ReadOptions(node, params));
    return window.Prepare(node, params);
  }

  Status Invoke(Node& node) const {
    const int channels = window.channels;
    const f32* image = node.input(0).as<f32>();
    f32* peaks = node.output(0).as<f32>();
    u32* cells = node.output(1).as<u32>();
    for (int batch = 0; batch < window.batches; ++batch) {
      for (int row = 0; row < window.y.output; ++row) {
        for (int column = 0; column < window.x.output;
             ++column, peaks += channels, cells += channels) {
          PoolPixel(image, row, column, peaks, cells);
        }
      }
      image += window.y.input * window.x.input * channels;
    }
    return kTfLiteOk;
  }

  // Padding repeats the edge, so its first cell wins over the pixel that it copies.
  void PoolPixel(const f32* image, int row, int column, f32* peaks, u32* cells) const {
    const Range<int> ys = Covered(window.y, row), xs = Covered(window.x, column);
    const int channels = window.channels, top = window.y.Position(row, 0),
              left = window.x.Position(column, 0);
    memcpy(peaks, image + (ys.low * window.x.input + xs.low) * channels, channels * sizeof(f32));
    memset(cells, 0, channels * sizeof(u32));
    for (int x = xs.low; x <= xs.high; ++x) {
      for (int y = ys.low; y <= ys.high; ++y) {
        const f32* pixel = image + (y * window.x.input + x) * channels;
        const u32 cell = (x ? x - left : 0) * window.y.taps + (y ? y - top : 0);
        ForEachIndex(channels, [=](ptrdiff_t c) {
          const f32 value = pixel[c], peak = peaks[c];
          const u32 peak_cell = cells[c];
          peaks[c] = value > peak ? value : peak;
          cells[c] = value > peak ? cell : peak_cell;
        });
      }
    }
  }

  PoolWindow window;
};

struct Unpool {
  Status Prepare(Node& node) {
    TFTRIM_TRY(ReadOptions(node, params));
    const Shape input = node.input(0).shape();
    TFTRIM_REQUIRE(node, input.rank == 4 && input == node.input(1).shape(),
                   "the values and indices must have the same 4 dimensions");
    Shape shape{1, {input[0]}};
    shape.Append(i64{input[1]} * params.filter_height);
    shape.Append(i64{input[2]} * params.filter_width);
    shape.Append(input[3]);
    return node.ResizeOutput(0, shape);
  }

  // An index outside the window places its value nowhere.
  Status Invoke(Node& node) const {
    const Tensor& input = node.input(0);
    const int rows = input.dim(0) * input.dim(1), columns = input.dim(2), channels = input.dim(3);
    f32* output = node.output(0).as<f32>();
    for (int row = 0; row < rows; ++row) {
      for (int y = 0; y < params.filter_height; ++y) {
        for (int pixel = row * columns; pixel < (row + 1) * columns; ++pixel) {
          const f32* values = input.as<f32>() + pixel * channels;
          const u32* cells = node.input(1).as<u32>() + pixel * channels;
          for (int x = 0; x < params.filter_width; ++x, output += channels) {
            const u32 cell = x * params.filter_height + y;
            ForEachIndex(channels, [=](ptrdiff_t c) {
              const f32 value = values[c];
              output[c] = cells[c] == cell ? value : 0;
            });
          }
        }
      }
    }
    return kTfLiteOk;
  }

  TfLitePoolParams params;
};

}  // namespace

TFTRIM_MODULE(kernels_argmax_pool) {
  TFTRIM_KERNEL(CUSTOM("MaxPoolingWithArgmax2D"), 1, "T -> T, T", (f32), ArgmaxPool);
  TFTRIM_KERNEL(CUSTOM("MaxUnpooling2D"), 1, "T, T -> T", (f32), Unpool);
}

}  // namespace tftrim
