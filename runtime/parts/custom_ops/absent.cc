// Stands in for this folder in a library that was built without it.
#include "core/c_api.h"

namespace {

void Refuse(TfLiteInterpreterOptions* options) {
  options->refusal =
      "This runtime was built without registered ops: build it with --api custom-ops.";
}

}  // namespace

void TFTRIM_NAME(TfLiteInterpreterOptionsAddBuiltinOp)(TfLiteInterpreterOptions* options,
                                                       TfLiteBuiltinOperator,
                                                       const TfLiteRegistration*, int32_t,
                                                       int32_t) {
  Refuse(options);
}

void TFTRIM_NAME(TfLiteInterpreterOptionsAddCustomOp)(TfLiteInterpreterOptions* options,
                                                      const char*, const TfLiteRegistration*,
                                                      int32_t, int32_t) {
  Refuse(options);
}

void TFTRIM_NAME(TfLiteInterpreterOptionsAddOperator)(TfLiteInterpreterOptions* options,
                                                      TfLiteOperator*) {
  Refuse(options);
}

void TFTRIM_NAME(TfLiteInterpreterOptionsSetOpResolver)(
    TfLiteInterpreterOptions* options,
    const TfLiteRegistration* (*)(void*, TfLiteBuiltinOperator, int),
    const TfLiteRegistration* (*)(void*, const char*, int), void*) {
  Refuse(options);
}
