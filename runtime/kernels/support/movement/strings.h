// String tensors, in TensorFlow Lite's packed form: a count, the offset of each string and of the
// end, all 32 bits wide, and then the characters.
#pragma once

#include "core/node.h"

namespace tftrim {

using Text = Span<const char>;

inline bool SameText(Text a, Text b) { return a.size == b.size && !memcmp(a.data, b.data, a.size); }

inline int32_t StringWord(const Tensor& tensor, int index) {
  return Load<int32_t>(tensor.data.raw_const + index * sizeof(int32_t));
}

// Strings come from the model or the caller: check them in each invoke, before StringAt.
inline Status RequireStrings(const Node& node, const Tensor& tensor) {
  const int count = tensor.count();
  if (count == 0) return kTfLiteOk;
  int64_t previous = (count + int64_t{2}) * sizeof(int32_t);
  const int64_t bytes = tensor.bytes;
  bool sound = previous <= bytes && StringWord(tensor, 0) == count;
  for (int i = 0; sound && i <= count; ++i) {
    const int32_t offset = StringWord(tensor, i + 1);
    sound = offset >= previous && offset <= bytes;
    previous = offset;
  }
  TFTRIM_REQUIRE(node, sound, "tensor '%s' does not hold %d packed strings", tensor.name, count);
  return kTfLiteOk;
}

inline Text StringAt(const Tensor& tensor, int index) {
  const int32_t begin = StringWord(tensor, index + 1);
  return {tensor.data.raw_const + begin, StringWord(tensor, index + 2) - begin};
}

// Fills a string output whose shape is set. `text_at(i)` gives element i, and is asked twice.
template <class TextAt>
Status WriteStrings(Node& node, int output_index, const TextAt& text_at) {
  Tensor& output = node.output(output_index);
  const int count = output.count();
  const size_t header = SizeProduct(count + size_t{2}, sizeof(int32_t));
  size_t bytes = header;
  for (int i = 0; i < count; ++i) bytes = SizeSum(bytes, text_at(i).size);
  TFTRIM_REQUIRE(node, bytes <= INT32_MAX, "the strings exceed 2 GB");
  TFTRIM_TRY(node.ResizeOutputBytes(output_index, bytes));
  int32_t* words = output.data.i32;
  words[0] = count;
  words[1] = static_cast<int32_t>(header);
  for (int i = 0; i < count; ++i) {
    const Text text = text_at(i);
    if (text.size) memcpy(output.data.raw + words[i + 1], text.data, text.size);
    words[i + 2] = words[i + 1] + text.size;
  }
  return kTfLiteOk;
}

}  // namespace tftrim
