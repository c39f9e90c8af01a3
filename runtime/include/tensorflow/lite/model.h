// Loading a model, and building interpreters from it.
#include "tensorflow/lite/interpreter_builder.h"
#include "tensorflow/lite/model_builder.h"
