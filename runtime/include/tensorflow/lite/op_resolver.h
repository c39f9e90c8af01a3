// Another of TensorFlow Lite's paths for the same header.
#include "tensorflow/lite/mutable_op_resolver.h"
