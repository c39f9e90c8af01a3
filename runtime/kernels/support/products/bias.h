// The bias of a layer, for kernels that add it themselves.
#pragma once

#include "core/node.h"
#include "kernels/support/numbers/element_types.h"

namespace tftrim {

inline Status RequireBiasFor(const Node& node, const Tensor* bias, int channels) {
  TFTRIM_REQUIRE(node, !bias || bias->count() == channels,
                 "the bias needs one value for each output channel");
  return kTfLiteOk;
}

// Null if there is no bias.
inline const f32* FloatBiasFrom(const Tensor* bias, int first_channel = 0) {
  return bias ? bias->as<f32>() + first_channel : nullptr;
}

// For an int32 or int64 bias, or none.
inline i64 IntegerBiasAt(const Tensor* bias, int channel) {
  if (!bias) return 0;
  return bias->type == kTfLiteInt32 ? bias->as<i32>()[channel] : bias->as<i64>()[channel];
}

// Whether TensorFlow sums the products of int16 inputs in 32 bits. `declared` is the op's option.
inline bool SumsIn32Bits(const Tensor* bias, TfLiteType declared) {
  return (bias ? bias->type : declared) == kTfLiteInt32;
}

}  // namespace tftrim
