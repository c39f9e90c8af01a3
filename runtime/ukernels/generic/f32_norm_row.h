#pragma once

#include "ukernels/f32_norm.h"
#include "ukernels/generic/float_vectors.h"

namespace tftrim {

template <class Simd>
void NormalizeRow(const Normalizing& given, const float* input, float* output) {
  using V = FloatVectors<Simd>;
  using F32 = typename V::F32;
  const Normalizing how = given;
  const float mean =
      how.is_centered ? V::Fold(input, how.length, 0, V::kSame, V::kPlus) / how.length : 0;
  const auto square = [=](F32 x) TFTRIM_INLINED { return (x - mean) * (x - mean); };
  const float variance = V::Fold(input, how.length, mean, square, V::kPlus) / how.length;
  const float scale = 1 / __builtin_sqrtf(variance + how.epsilon);
  V::template ForEachVector<4>(how.length, [&](ptrdiff_t at, int count, int) TFTRIM_INLINED {
    F32 result = (V::LoadSome(input + at, count) - mean) * scale;
    if (how.gains) result *= V::LoadSome(how.gains + at, count);
    if (how.offsets) result += V::LoadSome(how.offsets + at, count);
    Simd::StoreFirst(output + at, result, count);
  });
}

}  // namespace tftrim
