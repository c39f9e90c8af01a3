// Reading and checking the quantization of tensors.
//
// Code for quantized types stays in headers, so that a float app carries none of it.
#pragma once

#include "core/node.h"
#include "kernels/support/numbers/fixed_point.h"
#include "kernels/support/numbers/range.h"

namespace tftrim {

// The tensor has one positive, finite scale, and a zero point within 16 bits.
inline Status RequireQuantized(const Node& node, const Tensor& tensor) {
  const auto [scale, zero_point] = tensor.params;
  TFTRIM_REQUIRE(node,
                 scale > 0 && scale < kHighest<f32> && zero_point == Saturate<i16>(zero_point),
                 "tensor '%s' needs one positive scale and a zero point in range", tensor.name);
  return kTfLiteOk;
}

// The tensor has one scale, or one for each index along `axis`.
inline Status RequireQuantizedAlong(const Node& node, const Tensor& tensor, int axis) {
  const TfLiteAffineQuantization* affine = tensor.affine();
  const bool fits =
      affine && (affine->scale->size == 1 ||
                 (affine->quantized_dimension == axis && affine->scale->size == tensor.dim(axis)));
  TFTRIM_REQUIRE(node, fits, "tensor '%s' needs one scale, or one for each index of axis %d",
                 tensor.name, axis);
  return kTfLiteOk;
}

// For ops whose arithmetic implies their output's quantization.
inline Status RequireOutputSteps(const Node& node, int steps_in_one, i32 zero_point) {
  const TfLiteQuantizationParams given = node.output(0).params;
  TFTRIM_REQUIRE(
      node,
      __builtin_fabsf(given.scale * steps_in_one - 1) <= 0.001f && given.zero_point == zero_point,
      "the output needs the scale 1/%d and the zero point %d", steps_in_one, zero_point);
  return kTfLiteOk;
}

// These three serve tensors quantized either way.

inline float ChannelScale(const Tensor& tensor, int channel) {
  const TfLiteFloatArray* scales = tensor.affine()->scale;
  return scales->data[scales->size > 1 ? channel : 0];
}

inline int32_t ChannelZeroPoint(const Tensor& tensor, int channel) {
  const TfLiteIntArray* zero_points = tensor.affine()->zero_point;
  return zero_points->data[zero_points->size > 1 ? channel : 0];
}

inline bool IsSymmetric(const Tensor& tensor) {
  for (const int zero_point : Elements(tensor.affine()->zero_point)) {
    if (zero_point != 0) return false;
  }
  return true;
}

// The nearest step, with halves away from zero. Not clamped to the tensor's type.
inline int32_t QuantizeValue(float value, TfLiteQuantizationParams params) {
  const int64_t steps = TruncateSaturating<i32>(roundf(value / params.scale));
  return Saturate<i32>(steps + params.zero_point);
}

// Element `index` of packed signed 4-bit values; the low half of a byte comes first.
inline int8_t Int4At(const void* packed, int index) {
  const uint8_t byte = static_cast<const uint8_t*>(packed)[index / 2];
  return static_cast<int8_t>(index % 2 ? byte : byte << 4) >> 4;
}

}  // namespace tftrim
