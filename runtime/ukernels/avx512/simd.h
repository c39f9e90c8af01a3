#pragma once

#include <immintrin.h>

#include "ukernels/generic/word_tile.h"

namespace tftrim {

struct Avx512 : PortableSimd<16> {
  static constexpr int kRegisters = 32;
  static constexpr bool kHasMasks = true;

  TFTRIM_INLINE static __mmask16 FirstLanes(int count) { return (1u << count) - 1; }

  template <class T, int = kLanes>
  TFTRIM_INLINE static Vector<T, kLanes> LoadFirst(const T* from, int count) {
    using Result = Vector<T, kLanes>;
    if constexpr (sizeof(T) == 1) {
      return BitsAs<Result>(_mm_maskz_loadu_epi8(FirstLanes(count), from));
    } else if constexpr (sizeof(T) == 2) {
      return BitsAs<Result>(_mm256_maskz_loadu_epi16(FirstLanes(count), from));
    } else {
      return BitsAs<Result>(_mm512_maskz_loadu_ps(FirstLanes(count), from));
    }
  }

  TFTRIM_INLINE static F32 LoadFirstOr(const float* from, int count, F32 spare) {
    return _mm512_mask_loadu_ps(spare, FirstLanes(count), from);
  }

  template <class T>
  TFTRIM_INLINE static void StoreFirst(T* to, Vector<T, kLanes> vector, int count) {
    if constexpr (sizeof(T) == 1) {
      _mm_mask_storeu_epi8(to, FirstLanes(count), BitsAs<__m128i>(vector));
    } else {
      _mm512_mask_storeu_ps(to, FirstLanes(count), BitsAs<__m512>(vector));
    }
  }
};

// 24 of the 32 registers hold sums.
struct Avx512Tiling : WholeWords {
  static constexpr int kVectors = 4;
  static constexpr int RowsFor(int vectors) { return vectors == 4 ? 6 : 8; }
};

}  // namespace tftrim
