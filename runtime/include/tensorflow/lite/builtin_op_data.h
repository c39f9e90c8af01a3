// Another of TensorFlow Lite's paths for the same header.
#include "tensorflow/lite/c/builtin_op_data.h"
