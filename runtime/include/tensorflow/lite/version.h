// The release of TensorFlow Lite whose behaviour this runtime matches.
#ifndef TENSORFLOW_LITE_VERSION_H_
#define TENSORFLOW_LITE_VERSION_H_

#include "tensorflow/lite/c/c_api.h"

#define TFLITE_SCHEMA_VERSION (3)
#define TFLITE_VERSION_STRING "2.21.0"

#endif  // TENSORFLOW_LITE_VERSION_H_
