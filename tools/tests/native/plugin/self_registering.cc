#include "registry.h"
#include "tensorflow/lite/c/c_api.h"

namespace {

struct Registration {
  Registration() { plugin_register(42); }
} registration;

}  // namespace
