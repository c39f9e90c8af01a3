// What a custom op commonly asks of its node. It needs no C++ library.
#ifndef TENSORFLOW_LITE_KERNELS_KERNEL_UTIL_H_
#define TENSORFLOW_LITE_KERNELS_KERNEL_UTIL_H_

#include "tensorflow/lite/c/builtin_op_data.h"
#include "tensorflow/lite/c/common.h"
#include "tensorflow/lite/kernels/internal/tensor_ctypes.h"

namespace tflite {

namespace internal {

inline TfLiteTensor* TensorIn(const TfLiteContext* context, const TfLiteIntArray* list, int index) {
  const bool exists =
      list && index >= 0 && index < list->size && list->data[index] != kTfLiteOptionalTensor;
  return exists ? &context->tensors[list->data[index]] : nullptr;
}

template <class Tensor>
TfLiteStatus TensorIn(const TfLiteContext* context, const TfLiteIntArray* list, int index,
                      Tensor** tensor) {
  *tensor = TensorIn(context, list, index);
  TF_LITE_ENSURE_MSG(const_cast<TfLiteContext*>(context), *tensor,
                     "The node has no such tensor: %d.", index);
  return kTfLiteOk;
}

}  // namespace internal

// Each gives null for a tensor that is absent; its Safe form reports that and fails.
inline const TfLiteTensor* GetInput(const TfLiteContext* context, const TfLiteNode* node,
                                    int index) {
  return internal::TensorIn(context, node->inputs, index);
}
inline TfLiteStatus GetInputSafe(const TfLiteContext* context, const TfLiteNode* node, int index,
                                 const TfLiteTensor** tensor) {
  return internal::TensorIn(context, node->inputs, index, tensor);
}
inline TfLiteTensor* GetOutput(const TfLiteContext* context, const TfLiteNode* node, int index) {
  return internal::TensorIn(context, node->outputs, index);
}
inline TfLiteStatus GetOutputSafe(const TfLiteContext* context, const TfLiteNode* node, int index,
                                  TfLiteTensor** tensor) {
  return internal::TensorIn(context, node->outputs, index, tensor);
}
inline TfLiteTensor* GetTemporary(const TfLiteContext* context, const TfLiteNode* node, int index) {
  return internal::TensorIn(context, node->temporaries, index);
}
inline TfLiteStatus GetTemporarySafe(const TfLiteContext* context, const TfLiteNode* node,
                                     int index, TfLiteTensor** tensor) {
  return internal::TensorIn(context, node->temporaries, index, tensor);
}
inline TfLiteTensor* GetIntermediates(const TfLiteContext* context, const TfLiteNode* node,
                                      int index) {
  return internal::TensorIn(context, node->intermediates, index);
}
inline TfLiteStatus GetIntermediatesSafe(const TfLiteContext* context, const TfLiteNode* node,
                                         int index, TfLiteTensor** tensor) {
  return internal::TensorIn(context, node->intermediates, index, tensor);
}
inline const TfLiteTensor* GetOptionalInputTensor(const TfLiteContext* context,
                                                  const TfLiteNode* node, int index) {
  return GetInput(context, node, index);
}
inline TfLiteTensor* GetVariableInput(const TfLiteContext* context, const TfLiteNode* node,
                                      int index) {
  TfLiteTensor* tensor = internal::TensorIn(context, node->inputs, index);
  return tensor && tensor->is_variable ? tensor : nullptr;
}

inline int NumInputs(const TfLiteNode* node) { return node->inputs->size; }
inline int NumOutputs(const TfLiteNode* node) { return node->outputs->size; }
inline int NumIntermediates(const TfLiteNode* node) { return node->intermediates->size; }
inline int NumDimensions(const TfLiteTensor* tensor) { return tensor->dims->size; }
inline int SizeOfDimension(const TfLiteTensor* tensor, int axis) {
  return tensor->dims->data[axis];
}
inline int64_t NumElements(const TfLiteIntArray* dims) {
  int64_t count = 1;
  for (int i = 0; i < dims->size; ++i) count *= dims->data[i];
  return count;
}
inline int64_t NumElements(const TfLiteTensor* tensor) { return NumElements(tensor->dims); }
inline bool HaveSameShapes(const TfLiteTensor* a, const TfLiteTensor* b) {
  return TfLiteIntArrayEqual(a->dims, b->dims) != 0;
}

inline bool IsConstantTensor(const TfLiteTensor* tensor) {
  return tensor->allocation_type == kTfLiteMmapRo;
}
inline bool IsConstantOrPersistentTensor(const TfLiteTensor* tensor) {
  return IsConstantTensor(tensor) || tensor->allocation_type == kTfLitePersistentRo;
}
inline bool IsDynamicTensor(const TfLiteTensor* tensor) {
  return tensor->allocation_type == kTfLiteDynamic;
}

// Says, in prepare, that invoke will resize the tensor.
inline void SetTensorToDynamic(TfLiteTensor* tensor) {
  if (IsDynamicTensor(tensor)) return;
  TfLiteTensorDataFree(tensor);
  tensor->allocation_type = kTfLiteDynamic;
}

}  // namespace tflite

#endif  // TENSORFLOW_LITE_KERNELS_KERNEL_UTIL_H_
