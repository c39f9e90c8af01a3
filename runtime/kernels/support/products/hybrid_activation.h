// The activations that only FULLY_CONNECTED on floats and quantized weights takes.
#pragma once

#include "kernels/support/loops/lanes.h"
#include "kernels/support/numbers/float_math.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

inline void ApplyUnlessClamp(TfLiteFusedActivation activation, f32* values, int count) {
  if (activation == kTfLiteActTanh) {
    MapInLanes(values, values, count, [](f32 value) { return FloatTanh(value); });
  } else if (activation == kTfLiteActSignBit) {
    for (int i = 0; i < count; ++i) values[i] = __builtin_copysignf(1, values[i]) < 0;
  }
}

}  // namespace tftrim
