// An op that is written against opaque types: see c_api_opaque.h for their accessors.
#ifndef TENSORFLOW_LITE_CORE_C_OPERATOR_H_
#define TENSORFLOW_LITE_CORE_C_OPERATOR_H_

#include <stddef.h>

#include "tensorflow/lite/builtin_ops.h"
#include "tensorflow/lite/c/c_api_types.h"

#ifdef __cplusplus
extern "C" {
#endif

// `custom_name` is not copied. It is null unless `code` is kTfLiteBuiltinCustom.
TFL_CAPI_EXPORT TfLiteOperator* TFTRIM_NAME(TfLiteOperatorCreate)(TfLiteBuiltinOperator code,
                                                                  const char* custom_name,
                                                                  int version, void* user_data);
TFL_CAPI_EXPORT void TFTRIM_NAME(TfLiteOperatorDelete)(TfLiteOperator* op);
TFL_CAPI_EXPORT TfLiteBuiltinOperator
    TFTRIM_NAME(TfLiteOperatorGetBuiltInCode)(const TfLiteOperator* op);
TFL_CAPI_EXPORT const char* TFTRIM_NAME(TfLiteOperatorGetCustomName)(const TfLiteOperator* op);
TFL_CAPI_EXPORT int TFTRIM_NAME(TfLiteOperatorGetVersion)(const TfLiteOperator* op);
TFL_CAPI_EXPORT void* TFTRIM_NAME(TfLiteOperatorGetUserData)(const TfLiteOperator* op);
// A hint that is not honoured.
TFL_CAPI_EXPORT void TFTRIM_NAME(TfLiteOperatorSetInplaceOperator)(TfLiteOperator* op,
                                                                   uint64_t flags);

TFL_CAPI_EXPORT void TFTRIM_NAME(TfLiteOperatorSetInit)(TfLiteOperator* op,
                                                        void* (*init)(TfLiteOpaqueContext* context,
                                                                      const char* buffer,
                                                                      size_t length));
TFL_CAPI_EXPORT void TFTRIM_NAME(TfLiteOperatorSetFree)(TfLiteOperator* op,
                                                        void (*free)(TfLiteOpaqueContext* context,
                                                                     void* state));
TFL_CAPI_EXPORT void TFTRIM_NAME(TfLiteOperatorSetPrepare)(
    TfLiteOperator* op,
    TfLiteStatus (*prepare)(TfLiteOpaqueContext* context, TfLiteOpaqueNode* node));
TFL_CAPI_EXPORT void TFTRIM_NAME(TfLiteOperatorSetInvoke)(
    TfLiteOperator* op,
    TfLiteStatus (*invoke)(TfLiteOpaqueContext* context, TfLiteOpaqueNode* node));

// These get the operator's `user_data` first, and win over those above.
TFL_CAPI_EXPORT TfLiteStatus TFTRIM_NAME(TfLiteOperatorSetInitWithData)(
    TfLiteOperator* op, void* (*init)(void* user_data, TfLiteOpaqueContext* context,
                                      const char* buffer, size_t length));
TFL_CAPI_EXPORT TfLiteStatus TFTRIM_NAME(TfLiteOperatorSetFreeWithData)(
    TfLiteOperator* op, void (*free)(void* user_data, TfLiteOpaqueContext* context, void* state));
TFL_CAPI_EXPORT TfLiteStatus TFTRIM_NAME(TfLiteOperatorSetPrepareWithData)(
    TfLiteOperator* op,
    TfLiteStatus (*prepare)(void* user_data, TfLiteOpaqueContext* context, TfLiteOpaqueNode* node));
TFL_CAPI_EXPORT TfLiteStatus TFTRIM_NAME(TfLiteOperatorSetInvokeWithData)(
    TfLiteOperator* op,
    TfLiteStatus (*invoke)(void* user_data, TfLiteOpaqueContext* context, TfLiteOpaqueNode* node));

#ifdef __cplusplus
}
#endif

#endif  // TENSORFLOW_LITE_CORE_C_OPERATOR_H_
