// Reads weights of 2, 4 or 8 bits as signed bytes.
#pragma once

#include "core/tensor.h"

namespace tftrim {

struct IntegerWeights {
  // Those of type uint8 come out 128 lower.
  static IntegerWeights Of(const Tensor& tensor) {
    return {tensor.as<uint8_t>(), ElementBits(tensor.type), tensor.type == kTfLiteUInt8 ? 0x80 : 0};
  }

  [[gnu::always_inline]] int8_t operator[](size_t index) const {
    if (bits == 8) return static_cast<int8_t>(bytes[index] ^ flip);
    const uint64_t bit = uint64_t{index} * bits;
    return static_cast<int8_t>(bytes[bit / 8] >> bit % 8 << (8 - bits)) >> (8 - bits);
  }

  const uint8_t* bytes;
  int bits;
  int flip;
};

}  // namespace tftrim
