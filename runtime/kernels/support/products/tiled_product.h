// A product of 8-bit inputs and weights that are quantized in tiles. The sum over each tile is
// exact, and those sums are scaled and added in double precision, as in LiteRT.
#pragma once

#include "kernels/support/elementwise/activation.h"
#include "kernels/support/products/patches.h"
#include "kernels/support/quantization/tiles.h"

namespace tftrim {

class TiledProduct {
 public:
  // The weights' bias is not read. `rows` counts those of all the left matrices.
  Status Prepare(Node& node, const WeightMatrices& weights, int depth_axis, int rows);

  // Takes a row of the input, once in each invoke.
  void Stage(const Node& node, int row, const i8* values, i32 zero_point) const;

  // Calls `finish(row, column, sum)` for `rows` rows, which it counts from `first_row`.
  template <class Finish>
  void Run(const Node& node, int first_row, int rows, int matrix, const Finish& finish) const {
    node.ParallelFor(weights_.columns, [&](int begin, int end, int thread) {
      for (int column = begin; column < end; ++column) {
        LoadColumn(node, matrix, column, thread);
        for (int row = 0; row < rows; ++row) {
          finish(row, column, TimesColumn(node, first_row + row, thread));
        }
      }
    });
  }

 private:
  void LoadColumn(const Node& node, int matrix, int column, int thread) const;
  f64 TimesColumn(const Node& node, int row, int thread) const;

  Tiles tiles_;
  WeightMatrices weights_;
  int depth_;
  int tile_depth_;
  int tile_count_;  // along the depth
  // In scratch memory: the inputs and their totals by tile, and each thread's column and its tiles.
  size_t inputs_;
  size_t input_totals_;
  size_t column_;
  size_t column_tiles_;
};

// Takes the sums of a layer with int8 input and output to the output's steps.
class TiledScaling {
 public:
  Status Prepare(const Node& node, TfLiteFusedActivation activation) {
    const Tensor &input = node.input(0), &output = node.output(0);
    TFTRIM_TRY(RequireQuantized(node, input));
    TFTRIM_TRY(RequireQuantized(node, output));
    TFTRIM_REQUIRE(node, input.params.zero_point == Saturate<i8>(input.params.zero_point),
                   "the input's zero point is out of range");
    factor_ = f64{input.params.scale} / output.params.scale;
    zero_point_ = output.params.zero_point;
    range_ = QuantizedActivationRange<i8>(activation, output);
    return kTfLiteOk;
  }

  // The bias is in the output's steps.
  i8 Apply(f64 sum, f64 bias) const {
    return range_.Clamp(TruncateSaturating<i32>(round(sum * factor_ + bias) + zero_point_));
  }

 private:
  f64 factor_;
  i32 zero_point_;
  Range<i32> range_;
};

}  // namespace tftrim
