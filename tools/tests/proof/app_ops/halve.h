#include "tensorflow/lite/c/c_api.h"

void AddMyOps(TfLiteInterpreterOptions* options);
