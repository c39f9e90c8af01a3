#pragma once

#include "ukernels/f32_quantize.h"
#include "ukernels/generic/float_vectors.h"

namespace tftrim {

// `Narrow::ToBytes(four, zero_point)` rounds four vectors, adds the zero point, and saturates.
template <class Simd, class Narrow>
struct QuantizeRowMath {
  using V = FloatVectors<Simd>;
  using F32 = typename V::F32;

  static void FindBounds(const float* row, int count, float& low, float& high) {
    F32 lows[4] = {}, highs[4] = {};
    V::template ForEachVector<4>(count, [&](ptrdiff_t at, int lanes, int slot) TFTRIM_INLINED {
      const F32 values = V::LoadSome(row + at, lanes);
      lows[slot] = V::kSmaller(lows[slot], values);
      highs[slot] = V::kLarger(highs[slot], values);
    });
    const auto fold = [](const F32* four, auto pick) TFTRIM_INLINED {
      return V::FoldLanes(pick(pick(four[0], four[1]), pick(four[2], four[3])), pick);
    };
    low = fold(lows, V::kSmaller);
    high = fold(highs, V::kLarger);
  }

  static void Round(const float* row, int count, float factor, int32_t zero_point, int8_t* bytes) {
    constexpr int kStep = 4 * V::kLanes;
    const auto rounded = [&](int present) TFTRIM_INLINED {
      F32 steps[4];
      TFTRIM_UNROLLED
      for (int v = 0; v < 4; ++v) {
        const int lanes = Clamp(present - v * V::kLanes, 0, V::kLanes);
        steps[v] = V::LoadSome(row + v * V::kLanes, lanes) * factor;
      }
      return BitsAs<Vector<int8_t, kStep>>(Narrow::ToBytes(steps, zero_point));
    };
    TFTRIM_ROLLED
    for (; count >= kStep; count -= kStep, row += kStep, bytes += kStep)
      Store(bytes, rounded(kStep));
    if (count) StoreFewer<int8_t, kStep>(bytes, rounded(count), count);
  }

  static F32Quantize Set() { return {FindBounds, Round}; }
};

// Moves a value half a step away from zero, to be truncated. An instruction that rounds would
// differ from TensorFlow on x86-64 for the float just below 0.5.
template <class F32>
TFTRIM_INLINE F32 HalfFurther(F32 steps) {
  // The product must be rounded first, as it is in TensorFlow.
#ifdef __FMA__
  asm("" : "+v"(steps));
#elif defined(__aarch64__)
  asm("" : "+w"(steps));
#endif
  return steps + __builtin_elementwise_copysign(F32(0.5f), steps);
}

}  // namespace tftrim
