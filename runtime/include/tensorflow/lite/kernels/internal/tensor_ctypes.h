// A tensor's data as an array. The type is not checked.
#ifndef TENSORFLOW_LITE_KERNELS_INTERNAL_TENSOR_CTYPES_H_
#define TENSORFLOW_LITE_KERNELS_INTERNAL_TENSOR_CTYPES_H_

#include "tensorflow/lite/c/common.h"

namespace tflite {

template <class T>
T* GetTensorData(TfLiteTensor* tensor) {
  return tensor ? static_cast<T*>(tensor->data.data) : nullptr;
}

template <class T>
const T* GetTensorData(const TfLiteTensor* tensor) {
  return tensor ? static_cast<const T*>(tensor->data.data) : nullptr;
}

}  // namespace tflite

#endif  // TENSORFLOW_LITE_KERNELS_INTERNAL_TENSOR_CTYPES_H_
