// An op of an app's own: y = x / 2.
#include "halve.h"

#include "tensorflow/lite/c/c_api_experimental.h"
#include "tensorflow/lite/c/common.h"

static TfLiteStatus Prepare(TfLiteContext* context, TfLiteNode* node) {
  const TfLiteTensor* input = &context->tensors[node->inputs->data[0]];
  TfLiteTensor* output = &context->tensors[node->outputs->data[0]];
  return context->ResizeTensor(context, output, TfLiteIntArrayCopy(input->dims));
}

static TfLiteStatus Invoke(TfLiteContext* context, TfLiteNode* node) {
  const TfLiteTensor* input = &context->tensors[node->inputs->data[0]];
  TfLiteTensor* output = &context->tensors[node->outputs->data[0]];
  for (size_t i = 0; i < input->bytes / sizeof(float); ++i)
    output->data.f[i] = input->data.f[i] / 2;
  return kTfLiteOk;
}

__attribute__((visibility("default"))) void AddMyOps(TfLiteInterpreterOptions* options) {
  static const TfLiteRegistration kHalve = {.prepare = Prepare, .invoke = Invoke};
  TfLiteInterpreterOptionsAddCustomOp(options, "Halve", &kHalve, 1, 1);
}
