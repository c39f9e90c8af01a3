// Another of TensorFlow Lite's paths for the same header.
#include "tensorflow/lite/core/kernels/builtin_op_kernels.h"
