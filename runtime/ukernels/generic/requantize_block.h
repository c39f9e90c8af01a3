#pragma once

#include "ukernels/generic/vector.h"
#include "ukernels/requantize.h"

namespace tftrim {

template <class Simd, class Scaler>
void RequantizeBlock(const SumBlock& given, const Requantization& how, uint8_t* output,
                     size_t stride) {
  const SumBlock block = given;
  TFTRIM_ROLLED
  for (int column = 0; column < block.columns; column += Scaler::kLanes) {
    const int count = Min(block.columns - column, Scaler::kLanes);
    Scaler::With(how, block.first_column + column, [&](auto scale) TFTRIM_INLINED {
      const int32_t* sums = block.sums + column;
      uint8_t* bytes = output + column;
      TFTRIM_ROLLED
      for (int row = 0; row < block.rows; ++row, sums += block.stride, bytes += stride) {
        Simd::StoreFirst(bytes, scale(Load<Vector<int32_t, Scaler::kLanes>>(sums)), count);
      }
    });
  }
}

}  // namespace tftrim
