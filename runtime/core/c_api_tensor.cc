// The C API for tensors. A tensor does not know its interpreter, so errors go to the system's log.
#include "core/c_api.h"

using namespace tftrim;

namespace {

Status CheckCopy(const TfLiteTensor* tensor, const void* buffer, size_t size) {
  const ErrorReporter log{};
  if (!tensor || (!buffer && size)) return log.Fail("Cannot copy a null tensor or buffer.");
  if (size != tensor->bytes) {
    return log.Fail("Tensor '%s' has %zu bytes, but the buffer has %zu.", tensor->name,
                    tensor->bytes, size);
  }
  if (size && !tensor->data.data) {
    return log.Fail("Tensor '%s' has no data yet: allocate tensors first.", tensor->name);
  }
  return kTfLiteOk;
}

}  // namespace

const char* TFTRIM_NAME(TfLiteTypeGetName)(TfLiteType type) { return TypeName(type); }

TfLiteType TFTRIM_NAME(TfLiteTensorType)(const TfLiteTensor* tensor) { return tensor->type; }

int32_t TFTRIM_NAME(TfLiteTensorNumDims)(const TfLiteTensor* tensor) {
  return tensor->dims ? tensor->dims->size : -1;
}

int32_t TFTRIM_NAME(TfLiteTensorDim)(const TfLiteTensor* tensor, int32_t index) {
  return tensor->dims && Elements(tensor->dims).has(index) ? tensor->dims->data[index] : -1;
}

size_t TFTRIM_NAME(TfLiteTensorByteSize)(const TfLiteTensor* tensor) { return tensor->bytes; }

void* TFTRIM_NAME(TfLiteTensorData)(const TfLiteTensor* tensor) { return tensor->data.data; }

const char* TFTRIM_NAME(TfLiteTensorName)(const TfLiteTensor* tensor) { return tensor->name; }

TfLiteQuantizationParams TFTRIM_NAME(TfLiteTensorQuantizationParams)(const TfLiteTensor* tensor) {
  return tensor->params;
}

TfLiteStatus TFTRIM_NAME(TfLiteTensorRealloc)(size_t bytes, TfLiteTensor* tensor) {
  if (tensor->allocation_type != kTfLiteDynamic) return kTfLiteOk;
  const bool done = Reallocate(Allocator::Holding(tensor), *tensor, bytes, true);
  return done ? kTfLiteOk : ErrorReporter{}.FailOutOfMemory();
}

TfLiteStatus TFTRIM_NAME(TfLiteTensorCopyFromBuffer)(TfLiteTensor* tensor, const void* data,
                                                     size_t size) {
  if (tensor && tensor->type == kTfLiteString) {
    TFTRIM_TRY(TFTRIM_NAME(TfLiteTensorRealloc)(size, tensor));
  }
  TFTRIM_TRY(CheckCopy(tensor, data, size));
  if (tensor->allocation) return ErrorReporter{}.Fail("Tensor '%s' is a constant.", tensor->name);
  if (size) memcpy(tensor->data.data, data, size);
  return kTfLiteOk;
}

TfLiteStatus TFTRIM_NAME(TfLiteTensorCopyToBuffer)(const TfLiteTensor* tensor, void* data,
                                                   size_t size) {
  TFTRIM_TRY(CheckCopy(tensor, data, size));
  if (size) memcpy(data, tensor->data.data, size);
  return kTfLiteOk;
}
