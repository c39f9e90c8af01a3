// Reads the numbers and words in a custom op's options, which are a FlexBuffers map.
#pragma once

#include "core/node.h"

namespace tftrim {

// A key that is missing, is no number or lies in a damaged buffer gives the fallback.
class CustomOptions {
 public:
  explicit CustomOptions(const Node& node)
      : data_(static_cast<const uint8_t*>(node.custom_initial_data)),
        size_(node.custom_initial_data_size) {}

  bool Has(const char* key) const;
  // Saturates. A bool is 0 or 1.
  int32_t Integer(const char* key, int32_t fallback = 0) const;
  double Real(const char* key, double fallback = 0) const;
  // Whether the key's value is this string.
  bool HasText(const char* key, const char* text) const;

 private:
  struct Entry {
    uint64_t position;
    int width;
    int packed_type;  // 0, which is no value, for a key that is missing
  };

  // A position or width may be anything: reads outside the buffer give 0.
  uint64_t Unsigned(uint64_t position, uint64_t width) const;
  // Follows the backward offset that is stored at a position.
  uint64_t Follow(uint64_t position, uint64_t width) const {
    return position - Unsigned(position, width);
  }
  bool HoldsText(uint64_t position, const char* text) const;
  Entry Find(const char* key) const;
  bool ReadNumber(Entry entry, double& value) const;

  const uint8_t* data_;
  uint64_t size_;
};

}  // namespace tftrim
