// A delegate for Client.java. It takes no node: it counts its uses, and fails if told to.
#include "tensorflow/lite/c/common.h"

static int uses;

static TfLiteStatus Prepare(TfLiteContext* context, TfLiteDelegate* delegate) {
  ++uses;
  if (!delegate->data_) return kTfLiteOk;
  context->ReportError(context, "No accelerator %d.", 7);
  return kTfLiteError;
}

static TfLiteDelegate delegates[] = {{.Prepare = Prepare}, {.data_ = &uses, .Prepare = Prepare}};

TFL_CAPI_EXPORT int64_t Java_Client_delegate(void* env, void* caller, bool fails) {
  return (intptr_t)&delegates[fails];
}

TFL_CAPI_EXPORT int32_t Java_Client_delegateUses(void* env, void* caller) { return uses; }
