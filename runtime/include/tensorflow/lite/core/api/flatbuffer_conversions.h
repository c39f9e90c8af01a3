// Parses a node's options into memory of the caller's choosing.
#ifndef TENSORFLOW_LITE_CORE_API_FLATBUFFER_CONVERSIONS_H_
#define TENSORFLOW_LITE_CORE_API_FLATBUFFER_CONVERSIONS_H_

#include <new>

#include "tensorflow/lite/c/builtin_op_data.h"
#include "tensorflow/lite/model_builder.h"
#include "tftrim/graph.h"

namespace tflite {

class BuiltinDataAllocator {
 public:
  virtual ~BuiltinDataAllocator() = default;
  virtual void* Allocate(size_t bytes, size_t alignment) = 0;
  virtual void Deallocate(void* data) = 0;

  template <class T>
  T* AllocatePOD() {
    void* memory = Allocate(sizeof(T), alignof(T));
    return memory ? new (memory) T() : nullptr;
  }
};

// `op` is from FlatBufferModel::GetOperator. The op's code and the reporter are the model's own.
inline TfLiteStatus ParseOpData(const Operator* op, BuiltinOperator /*code*/,
                                ErrorReporter* /*reporter*/, BuiltinDataAllocator* allocator,
                                void** data) {
  const auto allocate = [](void* erased, size_t bytes) {
    return static_cast<BuiltinDataAllocator*>(erased)->Allocate(bytes, alignof(int64_t));
  };
  const TfLiteStatus status =
      TftrimParseOpData(op->model, op->subgraph, op->index, allocate, allocator, data);
  if (status != kTfLiteOk && *data) {
    allocator->Deallocate(*data);
    *data = nullptr;
  }
  return status;
}

}  // namespace tflite

#endif  // TENSORFLOW_LITE_CORE_API_FLATBUFFER_CONVERSIONS_H_
