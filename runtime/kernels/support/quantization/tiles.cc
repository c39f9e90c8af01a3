#include "kernels/support/quantization/tiles.h"

#include "kernels/support/numbers/packed.h"

namespace tftrim {
namespace {

template <class T>
void ReadAs(const Tensor& tensor, unsigned at, int step, int count, i16* to) {
  for (int i = 0; i < count; ++i, at += step) {
    if constexpr (kIsPacked<T>) {
      to[i] = Packed<T>::At(tensor.as<u8>(), at);
    } else {
      to[i] = tensor.as<T>()[at];
    }
  }
}

bool IsScaleType(TfLiteType type) {
  return type == kTfLiteFloat32 || type == kTfLiteFloat16 || type == kTfLiteBFloat16;
}

bool IsZeroPointType(TfLiteType type) {
  return type == kTfLiteFloat32 || type == kTfLiteInt32 || type == kTfLiteInt16 ||
         type == kTfLiteInt8;
}

f32 RealAt(const Tensor& values, int index) {
  switch (values.type) {
    case kTfLiteFloat16:
      return Widen(values.as<f16>()[index]);
    case kTfLiteBFloat16:
      return Widen(values.as<bf16>()[index]);
    case kTfLiteInt32:
      return static_cast<f32>(values.as<i32>()[index]);
    case kTfLiteInt16:
      return values.as<i16>()[index];
    case kTfLiteInt8:
      return values.as<i8>()[index];
    default:
      return values.as<f32>()[index];
  }
}

}  // namespace

Status Tiles::Prepare(const Node& node, const Tensor& tiled) {
  const auto& details = *static_cast<const BlockQuantization*>(tiled.quantization.params);
  tiled_ = &tiled;
  sides_ = details.tile_shape;
  bool has_sides = sides_->size == tiled.rank();
  for (const int side : Elements(sides_)) has_sides &= side > 0;
  TFTRIM_REQUIRE(node, has_sides, "the block shape of '%s' needs a positive size for each axis",
                 tiled.name);
  scales_ = &node.tensor(details.scale);
  TFTRIM_REQUIRE(node, IsScaleType(scales_->type) && HasValueForEachTile(*scales_),
                 "'%s' needs a constant float scale for each block", tiled.name);
  if (details.zero_point == kTfLiteOptionalTensor) return kTfLiteOk;
  if (static_cast<size_t>(details.zero_point) < node.context->tensors_size) {
    zero_points_ = &node.tensor(details.zero_point);
  }
  TFTRIM_REQUIRE(
      node,
      zero_points_ && IsZeroPointType(zero_points_->type) && HasValueForEachTile(*zero_points_),
      "'%s' needs a constant zero point for each block, or none", tiled.name);
  return kTfLiteOk;
}

// Along any axis, one value may serve all the tiles.
bool Tiles::HasValueForEachTile(const Tensor& values) const {
  if (values.rank() != tiled_->rank() || values.sparsity) return false;
  for (int axis = 0; axis < values.rank(); ++axis) {
    const int size = tiled_->dim(axis), tiles = size ? (size - 1) / side(axis) + 1 : 0;
    if (values.dim(axis) != 1 && values.dim(axis) != tiles) return false;
  }
  return values.is_constant() || values.count() == 0;
}

f32 Tiles::ValueFor(const Tensor& values, int element) const {
  int index = 0;
  for (int axis = values.rank() - 1, step = 1; element > 0; step *= values.dim(axis--)) {
    if (values.dim(axis) > 1) index += element % tiled_->dim(axis) / side(axis) * step;
    element /= tiled_->dim(axis);
  }
  return RealAt(values, index);
}

Tile Tiles::TileOf(int element) const {
  return {ValueFor(*scales_, element), zero_points_ ? ValueFor(*zero_points_, element) : 0};
}

void Tiles::Read(int first, int step, int count, i16* to) const {
  switch (tiled_->type) {
    case kTfLiteInt2:
      return ReadAs<i2>(*tiled_, first, step, count, to);
    case kTfLiteInt4:
      return ReadAs<i4>(*tiled_, first, step, count, to);
    case kTfLiteUInt4:
      return ReadAs<u4>(*tiled_, first, step, count, to);
    case kTfLiteInt8:
      return ReadAs<i8>(*tiled_, first, step, count, to);
    case kTfLiteUInt8:
      return ReadAs<u8>(*tiled_, first, step, count, to);
    default:
      return ReadAs<i16>(*tiled_, first, step, count, to);
  }
}

}  // namespace tftrim
