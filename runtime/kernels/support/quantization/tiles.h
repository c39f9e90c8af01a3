// Tensors that are quantized in tiles: blocks with a side along every axis, of which the last along
// an axis may be cut short. An element stands for scale * (stored - zero point), by its tile.
#pragma once

#include "core/node.h"
#include "kernels/support/numbers/half.h"

namespace tftrim {

struct Tile {
  f32 scale;
  f32 zero_point;  // need not be whole: -0.5 centres two-bit weights on zero
};

class Tiles {
 public:
  // Checks the tiles' shape, scales and zero points against the tensor.
  Status Prepare(const Node& node, const Tensor& tiled);

  int side(int axis) const { return sides_->data[axis]; }
  Tile TileOf(int element) const;
  // Reads `count` stored integers, `step` apart, from element `first` on.
  void Read(int first, int step, int count, i16* to) const;

  template <class Real>
  void Dequantize(int first, int count, Real* to) const {
    constexpr int kChunk = 64;
    const int width = tiled_->last_dim(), tile_width = side(tiled_->rank() - 1);
    for (const int end = first + count; first < end;) {
      const int x = first % width;
      const int run = Min(Min(tile_width - x % tile_width, width - x), Min(end - first, kChunk));
      const Tile tile = TileOf(first);
      i16 stored[kChunk];
      Read(first, 1, run, stored);
      for (int i = 0; i < run; ++i)
        *to++ = Narrow<Real>(tile.scale * (stored[i] - tile.zero_point));
      first += run;
    }
  }

 private:
  bool HasValueForEachTile(const Tensor& values) const;
  f32 ValueFor(const Tensor& values, int element) const;

  const Tensor* tiled_;
  const TfLiteIntArray* sides_;
  const Tensor* scales_;
  const Tensor* zero_points_;  // may be null
};

}  // namespace tftrim
