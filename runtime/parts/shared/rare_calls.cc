// The functions of c_api_experimental.h that few apps call.
#include "parts/shared/context.h"

using namespace tftrim;

int32_t TFTRIM_NAME(TfLiteInterpreterGetInputTensorIndex)(const TfLiteInterpreter* interpreter,
                                                          int32_t index) {
  return At(interpreter->primary().inputs, index);
}

int32_t TFTRIM_NAME(TfLiteInterpreterGetOutputTensorIndex)(const TfLiteInterpreter* interpreter,
                                                           int32_t index) {
  return At(interpreter->primary().outputs, index);
}

int32_t TFTRIM_NAME(TfLiteInterpreterGetVariableTensorCount)(const TfLiteInterpreter* interpreter) {
  int count = 0;
  for (const Tensor& tensor : interpreter->primary().tensors()) count += tensor.is_variable;
  return count;
}

TfLiteTensor* TFTRIM_NAME(TfLiteInterpreterGetVariableTensor)(const TfLiteInterpreter* interpreter,
                                                              int32_t index) {
  for (Tensor& tensor : interpreter->primary().tensors()) {
    if (tensor.is_variable && index-- == 0) return &tensor;
  }
  return nullptr;
}

TfLiteInterpreter* TFTRIM_NAME(TfLiteInterpreterCreateWithSelectedOps)(
    const TfLiteModel* model, const TfLiteInterpreterOptions* options) {
  return TFTRIM_NAME(TfLiteInterpreterCreate)(model, options);
}
