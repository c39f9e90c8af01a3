// The TfLiteType of each C++ type.
#ifndef TENSORFLOW_LITE_TYPE_TO_TFLITETYPE_H_
#define TENSORFLOW_LITE_TYPE_TO_TFLITETYPE_H_

#include <complex>
#include <string>

#include "tensorflow/lite/c/common.h"

namespace tflite {

template <class T>
constexpr TfLiteType typeToTfLiteType() {
  return kTfLiteNoType;
}

#define TFTRIM_MATCH_TYPE(Type, code)             \
  template <>                                     \
  constexpr TfLiteType typeToTfLiteType<Type>() { \
    return code;                                  \
  }
TFTRIM_MATCH_TYPE(bool, kTfLiteBool)
TFTRIM_MATCH_TYPE(float, kTfLiteFloat32)
TFTRIM_MATCH_TYPE(double, kTfLiteFloat64)
TFTRIM_MATCH_TYPE(signed char, kTfLiteInt8)
TFTRIM_MATCH_TYPE(unsigned char, kTfLiteUInt8)
TFTRIM_MATCH_TYPE(int16_t, kTfLiteInt16)
TFTRIM_MATCH_TYPE(uint16_t, kTfLiteUInt16)
TFTRIM_MATCH_TYPE(int32_t, kTfLiteInt32)
TFTRIM_MATCH_TYPE(uint32_t, kTfLiteUInt32)
TFTRIM_MATCH_TYPE(int64_t, kTfLiteInt64)
TFTRIM_MATCH_TYPE(uint64_t, kTfLiteUInt64)
TFTRIM_MATCH_TYPE(TfLiteFloat16, kTfLiteFloat16)
TFTRIM_MATCH_TYPE(TfLiteBFloat16, kTfLiteBFloat16)
TFTRIM_MATCH_TYPE(std::complex<float>, kTfLiteComplex64)
TFTRIM_MATCH_TYPE(std::complex<double>, kTfLiteComplex128)
TFTRIM_MATCH_TYPE(std::string, kTfLiteString)
#undef TFTRIM_MATCH_TYPE

}  // namespace tflite

#endif  // TENSORFLOW_LITE_TYPE_TO_TFLITETYPE_H_
