#pragma once

#include "ukernels/f32_softmax.h"
#include "ukernels/generic/float_vectors.h"

namespace tftrim {

template <class Simd>
void SoftmaxRow(const float* input, float* output, int length, float beta) {
  using V = FloatVectors<Simd>;
  using F32 = typename V::F32;
  const float peak = V::Fold(input, length, -__FLT_MAX__, V::kSame, V::kLarger);
  const float to_twos = beta * V::kLog2E;
  V::template ForEachVector<2>(length, [&](ptrdiff_t at, int count, int) TFTRIM_INLINED {
    const F32 power = V::PowerOfTwo((V::LoadSome(input + at, count) - peak) * to_twos);
    Simd::StoreFirst(output + at, power, count);
  });
  const float share = 1 / V::Fold(output, length, 0, V::kSame, V::kPlus);
  V::ForEachVector(length, [&](ptrdiff_t at, int count, int) TFTRIM_INLINED {
    Simd::StoreFirst(output + at, V::LoadSome(output + at, count) * share, count);
  });
}

}  // namespace tftrim
