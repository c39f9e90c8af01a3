// Reads weights of 2, 4 or 8 bits as signed bytes.
#pragma once

#include "core/tensor.h"
#include "ukernels/table.h"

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

// For bytes that are signed after an exclusive or with `flip`. Those that may change may be any.
inline WeightRange RangeOfBytes(const Tensor& weights, int flip) {
  const bool avoids_lowest =
      weights.is_constant() && !memchr(weights.data.data, 0x80 ^ flip, weights.bytes);
  return avoids_lowest ? kAboveLowest : kAnyByte;
}

}  // namespace tftrim
