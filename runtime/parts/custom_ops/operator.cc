#include "parts/shared/operator.h"

#include "core/c_api.h"

using namespace tftrim;

TfLiteOperator* TFTRIM_NAME(TfLiteOperatorCreate)(TfLiteBuiltinOperator code,
                                                  const char* custom_name, int version,
                                                  void* user_data) {
  TfLiteOperator op{};
  op.code = code;
  op.custom_name = custom_name;
  op.version = version;
  op.user_data = user_data;
  return CopyToHeap(Allocator(), op);
}

void TFTRIM_NAME(TfLiteOperatorDelete)(TfLiteOperator* op) { Allocator().Release(op); }

TfLiteBuiltinOperator TFTRIM_NAME(TfLiteOperatorGetBuiltInCode)(const TfLiteOperator* op) {
  return op->code;
}

const char* TFTRIM_NAME(TfLiteOperatorGetCustomName)(const TfLiteOperator* op) {
  return op ? op->custom_name : nullptr;
}

int TFTRIM_NAME(TfLiteOperatorGetVersion)(const TfLiteOperator* op) {
  return op ? op->version : -1;
}

void* TFTRIM_NAME(TfLiteOperatorGetUserData)(const TfLiteOperator* op) {
  return op ? op->user_data : nullptr;
}

void TFTRIM_NAME(TfLiteOperatorSetInplaceOperator)(TfLiteOperator*, uint64_t) {}

void TFTRIM_NAME(TfLiteOperatorSetInit)(TfLiteOperator* op, decltype(op -> init) init) {
  op->init = init;
}

TfLiteStatus TFTRIM_NAME(TfLiteOperatorSetInitWithData)(TfLiteOperator* op,
                                                        decltype(op -> init_with_data) init) {
  op->init_with_data = init;
  return kTfLiteOk;
}

void TFTRIM_NAME(TfLiteOperatorSetFree)(TfLiteOperator* op, decltype(op -> free) free) {
  op->free = free;
}

TfLiteStatus TFTRIM_NAME(TfLiteOperatorSetFreeWithData)(TfLiteOperator* op,
                                                        decltype(op -> free_with_data) free) {
  op->free_with_data = free;
  return kTfLiteOk;
}

void TFTRIM_NAME(TfLiteOperatorSetPrepare)(TfLiteOperator* op, decltype(op -> prepare) prepare) {
  op->prepare = prepare;
}

TfLiteStatus TFTRIM_NAME(TfLiteOperatorSetPrepareWithData)(TfLiteOperator* op,
                                                           decltype(op
                                                                    -> prepare_with_data) prepare) {
  op->prepare_with_data = prepare;
  return kTfLiteOk;
}

void TFTRIM_NAME(TfLiteOperatorSetInvoke)(TfLiteOperator* op, decltype(op -> invoke) invoke) {
  op->invoke = invoke;
}

TfLiteStatus TFTRIM_NAME(TfLiteOperatorSetInvokeWithData)(TfLiteOperator* op,
                                                          decltype(op -> invoke_with_data) invoke) {
  op->invoke_with_data = invoke;
  return kTfLiteOk;
}
