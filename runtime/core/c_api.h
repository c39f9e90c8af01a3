// What the files that implement the C API share.
#pragma once

#include "core/interpreter.h"
#include "tensorflow/lite/c/c_api_experimental.h"

namespace tftrim {

// Resizes an input from the caller's array.
Status ResizeInputFrom(Subgraph& graph, int tensor_index, const int* dims, int rank);

// A copy of `value` on the heap, or null.
template <class T>
T* CopyToHeap(const Allocator& allocator, const T& value) {
  T* copy = static_cast<T*>(allocator.Allocate(sizeof(T)));
  if (copy) *copy = value;
  return copy;
}

}  // namespace tftrim
