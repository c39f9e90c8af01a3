// Stands in for this folder in a library that was built without it.
#include "core/c_api.h"

namespace {

constexpr char kRefusal[] =
    "This runtime was built without delegates: build it with --api delegates.";

}  // namespace

void TFTRIM_NAME(TfLiteInterpreterOptionsAddDelegate)(TfLiteInterpreterOptions* options,
                                                      TfLiteOpaqueDelegate*) {
  options->refusal = kRefusal;
}

TfLiteStatus TFTRIM_NAME(TfLiteInterpreterModifyGraphWithDelegate)(
    const TfLiteInterpreter* interpreter, TfLiteDelegate*) {
  interpreter->errors().Fail("%s", kRefusal);
  return kTfLiteApplicationError;
}
