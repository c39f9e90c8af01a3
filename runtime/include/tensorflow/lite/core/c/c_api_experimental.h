// Another of TensorFlow Lite's paths for the same header.
#include "tensorflow/lite/c/c_api_experimental.h"
