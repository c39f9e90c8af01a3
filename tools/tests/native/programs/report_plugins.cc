// Ends with the plugins' total as its status.
#include "../plugin/registry.h"
#include "tensorflow/lite/c/c_api.h"
#include "tensorflow_link.hpp"

extern "C" int main(int, char**) {
#if defined(CALL_ANCHORS)
  tensorflow_link_modules();
  tensorflow_link_modules();
#elif defined(USE_C_API)
  TfLiteInterpreterDelete(TfLiteInterpreterCreate(nullptr, nullptr));
#endif
  return plugin_total();
}
