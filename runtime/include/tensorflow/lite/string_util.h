// Reads and writes string tensors: a count, an offset for each string and the end, then the bytes.
#ifndef TENSORFLOW_LITE_STRING_UTIL_H_
#define TENSORFLOW_LITE_STRING_UTIL_H_

#include <cstring>
#include <string>
#include <vector>

#include "tensorflow/lite/c/common.h"

namespace tflite {

struct StringRef {
  const char* str;
  size_t len;
};

namespace internal {

inline int32_t WordAt(const TfLiteTensor* tensor, int index) {
  int32_t word;
  std::memcpy(&word, tensor->data.raw + index * sizeof(word), sizeof(word));
  return word;
}

}  // namespace internal

inline int GetStringCount(const TfLiteTensor* tensor) {
  return tensor->bytes < sizeof(int32_t) ? 0 : internal::WordAt(tensor, 0);
}

inline StringRef GetString(const TfLiteTensor* tensor, int index) {
  const int32_t begin = internal::WordAt(tensor, index + 1);
  return {tensor->data.raw + begin,
          static_cast<size_t>(internal::WordAt(tensor, index + 2) - begin)};
}

class DynamicBuffer {
 public:
  TfLiteStatus AddString(const StringRef& text) { return AddString(text.str, text.len); }
  TfLiteStatus AddString(const char* text, size_t length) {
    if (length > INT32_MAX || length + bytes_.size() + 4 * (ends_.size() + 3) > INT32_MAX)
      return kTfLiteError;
    bytes_.append(text, length);
    ends_.push_back(static_cast<int32_t>(bytes_.size()));
    return kTfLiteOk;
  }

  // Takes over `shape`; null keeps the tensor's. An input is resized by its interpreter instead.
  void WriteToTensor(TfLiteTensor* tensor, TfLiteIntArray* shape) {
    if (shape) {
      TfLiteIntArrayFree(tensor->dims);
      tensor->dims = shape;
    }
    const int32_t start = static_cast<int32_t>(sizeof(int32_t) * (ends_.size() + 2));
    std::vector<int32_t> words = {static_cast<int32_t>(ends_.size()), start};
    for (const int32_t end : ends_) words.push_back(start + end);
    if (tensor->allocation_type != kTfLiteDynamic ||
        TfLiteTensorRealloc(start + bytes_.size(), tensor) != kTfLiteOk)
      return;
    std::memcpy(tensor->data.raw, words.data(), start);
    std::memcpy(tensor->data.raw + start, bytes_.data(), bytes_.size());
  }

  void WriteToTensorAsVector(TfLiteTensor* tensor) {
    TfLiteIntArray* shape = TfLiteIntArrayCreate(1);
    if (shape) shape->data[0] = static_cast<int>(ends_.size());
    WriteToTensor(tensor, shape);
  }

 private:
  std::string bytes_;
  std::vector<int32_t> ends_;
};

}  // namespace tflite

#endif  // TENSORFLOW_LITE_STRING_UTIL_H_
