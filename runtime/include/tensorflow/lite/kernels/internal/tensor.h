// Another of TensorFlow Lite's paths for the same header.
#include "tensorflow/lite/kernels/internal/tensor_ctypes.h"
