// Another of TensorFlow Lite's paths for the same header.
#include "tensorflow/lite/error_reporter.h"
