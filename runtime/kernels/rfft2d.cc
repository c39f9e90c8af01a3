// The Fourier transform of real matrices. The converter writes a 1-D transform as one of height 1.
#include "kernels/kernel.h"
#include "kernels/support/algorithms/fft.h"
#include "kernels/support/loops/parallel_lanes.h"

namespace tftrim {
namespace {

class Rfft2d {
 public:
  Status Prepare(Node& node) {
    const Tensor &input = node.input(0), &lengths = node.input(1);
    const int rank = input.rank();
    TFTRIM_REQUIRE(node, rank >= 2 && lengths.count() == 2, "it needs matrices and two lengths");
    height_ = lengths.as<i32>()[0];
    const int width = lengths.as<i32>()[1];
    TFTRIM_REQUIRE(node, IsPowerOfTwo(height_) && IsPowerOfTwo(width),
                   "the lengths must be powers of two");
    Shape shape = input.shape();
    shape[rank - 2] = height_;
    shape[rank - 1] = bins_ = width / 2 + 1;
    TFTRIM_TRY(node.ResizeOutput(0, shape));
    if (node.output(0).count() == 0) return kTfLiteOk;

    matrices_ = shape.Product(0, rank - 2);
    rows_read_ = Min(input.dim(rank - 2), height_);
    columns_read_ = Min(input.last_dim(), width);
    TFTRIM_TRY(along_rows_.Prepare(node, width));
    return along_columns_.Prepare(node, height_);
  }

  Status Invoke(Node& node) const {
    if (rows_read_ < height_) memset(node.output(0).data.data, 0, node.output(0).bytes);
    TransformRows(node);
    if (height_ > 1) TransformColumns(node);
    return kTfLiteOk;
  }

 private:
  static bool IsPowerOfTwo(int value) { return value > 0 && !(value & (value - 1)); }

  [[gnu::always_inline]] static void Scatter(const FftPoint& point, c64* const* to, int offset) {
#pragma unroll
    for (int lane = 0; lane < kFftLanes; ++lane) {
      to[lane][offset] = {static_cast<f32>(point.re[lane]), static_cast<f32>(point.im[lane])};
    }
  }

  void TransformRows(const Node& node) const {
    const Tensor& input = node.input(0);
    const int input_height = input.dim(input.rank() - 2), input_width = input.last_dim();
    const int rows = matrices_ * rows_read_;
    const auto task = [&](int begin, int end, int thread) TFTRIM_IN_LANES {
      for (int group = begin; group < end; ++group) {
        const f32* from[kFftLanes];
        c64* to[kFftLanes];
        for (int lane = 0; lane < kFftLanes; ++lane) {
          const int signal = SignalInLane(group, lane, rows);
          const int matrix = signal / rows_read_, row = signal % rows_read_;
          from[lane] = input.as<f32>() + (matrix * input_height + row) * input_width;
          to[lane] = node.output(0).as<c64>() + (matrix * height_ + row) * bins_;
        }
        along_rows_.Run(
            node, thread, columns_read_, [&](int i, int lane) { return from[lane][i]; },
            [&](int bin, const FftPoint& point) { Scatter(point, to, bin); });
      }
    };
    ParallelInLanes(node, DivideRoundingUp(rows, kFftLanes), task);
  }

  void TransformColumns(const Node& node) const {
    const int columns = matrices_ * bins_;
    node.ParallelFor(DivideRoundingUp(columns, kFftLanes), [&](int begin, int end, int thread) {
      FftPoint* points = along_columns_.points(node, thread);
      for (int group = begin; group < end; ++group) {
        c64* tops[kFftLanes];
        for (int lane = 0; lane < kFftLanes; ++lane) {
          const int signal = SignalInLane(group, lane, columns);
          tops[lane] = node.output(0).as<c64>() + signal / bins_ * height_ * bins_ + signal % bins_;
          for (int row = 0; row < height_; ++row) {
            FftPoint& point = points[along_columns_.place_of(row)];
            point.re[lane] = tops[lane][row * bins_].re;
            point.im[lane] = tops[lane][row * bins_].im;
          }
        }
        along_columns_.Transform(points);
        for (int row = 0; row < height_; ++row) Scatter(points[row], tops, row * bins_);
      }
    });
  }

  RealFft along_rows_;
  Fft along_columns_;
  int matrices_, height_, bins_;
  // The input is cropped or padded with zeros to the lengths.
  int rows_read_, columns_read_;
};

}  // namespace

TFTRIM_MODULE(kernels_rfft2d) { TFTRIM_KERNEL(RFFT2D, 1, "T, $i32 -> c64", (f32), Rfft2d); }

}  // namespace tftrim
