#include "kernels/support/products/tiled_product.h"

#include "kernels/support/products/exact_dot.h"

namespace tftrim {

Status TiledProduct::Prepare(Node& node, const WeightMatrices& weights, int depth_axis, int rows) {
  TFTRIM_TRY(tiles_.Prepare(node, *weights.values));
  weights_ = weights;
  depth_ = weights.values->dim(depth_axis);
  tile_depth_ = tiles_.side(depth_axis);
  tile_count_ = depth_ ? (depth_ - 1) / tile_depth_ + 1 : 0;
  inputs_ = node.RequestScratch(SizeProduct(rows, depth_), sizeof(i16));
  input_totals_ = node.RequestScratch(SizeProduct(rows, tile_count_), sizeof(f64));
  column_ = node.RequestScratch(SizeProduct(node.thread_count(), depth_), sizeof(i16));
  column_tiles_ = node.RequestScratch(SizeProduct(node.thread_count(), tile_count_), sizeof(Tile));
  return kTfLiteOk;
}

void TiledProduct::Stage(const Node& node, int row, const i8* values, i32 zero_point) const {
  i16* inputs = node.scratch<i16>(inputs_) + row * depth_;
  f64* totals = node.scratch<f64>(input_totals_) + row * tile_count_;
  MapInLanes(values, inputs, depth_,
             [=](i8 value) { return static_cast<i16>(value - zero_point); });
  for (int tile = 0, k = 0; tile < tile_count_; ++tile, k += tile_depth_) {
    totals[tile] = static_cast<f64>(ExactSum(inputs + k, Min(tile_depth_, depth_ - k)));
  }
}

void TiledProduct::LoadColumn(const Node& node, int matrix, int column, int thread) const {
  const int first = matrix * weights_.matrix_step + column * weights_.column_step;
  tiles_.Read(first, weights_.depth_step, depth_,
              node.scratch<i16>(column_) + ptrdiff_t{thread} * depth_);
  Tile* tiles = node.scratch<Tile>(column_tiles_) + ptrdiff_t{thread} * tile_count_;
  for (int tile = 0; tile < tile_count_; ++tile) {
    tiles[tile] = tiles_.TileOf(first + tile * tile_depth_ * weights_.depth_step);
  }
}

f64 TiledProduct::TimesColumn(const Node& node, int row, int thread) const {
  const i16* inputs = node.scratch<i16>(inputs_) + row * depth_;
  const f64* totals = node.scratch<f64>(input_totals_) + row * tile_count_;
  const i16* column = node.scratch<i16>(column_) + ptrdiff_t{thread} * depth_;
  const Tile* tiles = node.scratch<Tile>(column_tiles_) + ptrdiff_t{thread} * tile_count_;
  f64 sum = 0;
  for (int tile = 0, k = 0; tile < tile_count_; ++tile, k += tile_depth_) {
    const i64 dot = ExactDot(inputs + k, column + k, Min(tile_depth_, depth_ - k));
    sum += (static_cast<f64>(dot) - totals[tile] * tiles[tile].zero_point) * tiles[tile].scale;
  }
  return sum;
}

}  // namespace tftrim
