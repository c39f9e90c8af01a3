// Reads a licence plate from a grey image, on the device.
#ifndef TFSMART_TFSMART_H_
#define TFSMART_TFSMART_H_

#include <stdint.h>

#include "tensorflow/lite/c/c_api.h"

#if defined(_WIN32) && defined(TFL_COMPILE_LIBRARY)
#define TFSMART_EXPORT __declspec(dllexport)
#else
#define TFSMART_EXPORT TFL_CAPI_EXPORT
#endif

#ifdef __cplusplus
extern "C" {
#endif

// One byte a pixel, top row first: a camera's luminance plane can be passed as it is.
typedef struct TfsmartImage {
  const uint8_t* pixels;
  int32_t width;
  int32_t height;
  int32_t row_bytes;
} TfsmartImage;

// A rectangle, by its centre and size in pixels.
typedef struct TfsmartBox {
  float x;
  float y;
  float width;
  float height;
} TfsmartBox;

typedef struct TfsmartPlate {
  char text[36];  // Digits and capitals, ended by a zero.
  TfsmartBox box;
} TfsmartPlate;

typedef enum TfsmartStatus {
  kTfsmartOk = 0,
  kTfsmartNoPlate = 1,
  kTfsmartBadArgument = 2,  // A null pointer, or an image whose sizes are impossible.
  kTfsmartWrongModel = 3,   // An interpreter holds another model, or the two are swapped.
  kTfsmartRuntimeError = 4,
} TfsmartStatus;

// Finds the most plate-like thing in `image` and reads it. `finder` and `reader` are interpreters
// for plate_finder.tflite and plate_reader.tflite; keep them from one image to the next. Unless
// the result is kTfsmartOk, the plate's text is empty.
TFSMART_EXPORT TfsmartStatus TfsmartReadPlate(TfLiteInterpreter* finder, TfLiteInterpreter* reader,
                                              const TfsmartImage* image, TfsmartPlate* plate);

#ifdef __cplusplus
}
#endif

#endif  // TFSMART_TFSMART_H_
