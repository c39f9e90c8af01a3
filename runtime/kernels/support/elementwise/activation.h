// The clamps that ops apply as their fused activation.
#pragma once

#include "kernels/support/quantization/quantization.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

// As in TensorFlow Lite, floats are kept finite, and an activation that is no clamp does nothing.
template <class T>
Range<T> ActivationRange(TfLiteFusedActivation activation) {
  Range<T> whole{kLowest<T>, kHighest<T>};
  if constexpr (kSame<T, f32>) whole = {-__FLT_MAX__, __FLT_MAX__};
  switch (activation) {
    case kTfLiteActRelu:
      return {0, whole.high};
    case kTfLiteActRelu6:
      return {0, 6};
    case kTfLiteActReluN1To1:
      return {Max<T>(whole.low, __is_signed(T) ? -1 : 0), 1};
    default:
      return whole;
  }
}

// In the steps of `output`, whose elements are T.
template <class T>
Range<i32> QuantizedActivationRange(TfLiteFusedActivation activation, const Tensor& output) {
  const Range<f32> real = ActivationRange<f32>(activation);
  return {Saturate<T>(QuantizeValue(real.low, output.params)),
          Saturate<T>(QuantizeValue(real.high, output.params))};
}

}  // namespace tftrim
