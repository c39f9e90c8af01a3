// Stands in for this folder in a library that was built without it.
#include "core/c_api.h"
#include "tftrim/graph.h"

TfLiteInterpreter* TFTRIM_NAME(TftrimInterpreterCreateEmpty)(
    const TfLiteInterpreterOptions* options) {
  const tftrim::ErrorReporter errors = options ? options->errors : tftrim::ErrorReporter{};
  errors.Fail("This runtime was built without hand-built graphs: build it with --extra-op.");
  return nullptr;
}
