// Arithmetic on vectors of floats, and loops over rows of any length.
#pragma once

#include "ukernels/generic/vector.h"

namespace tftrim {

template <class Simd>
struct FloatVectors {
  using F32 = typename Simd::F32;
  using I32 = typename Simd::I32;
  static constexpr int kLanes = Simd::kLanes;
  static constexpr float kLog2E = 1.44269504f;

  // Highest power first.
  template <int kCount>
  TFTRIM_INLINE static F32 Polynomial(F32 x, const F32 (&coefficients)[kCount]) {
#ifdef __ARM_NEON
    // A multiply-add overwrites its addend. Loading that afresh spares the vector units a copy.
    const volatile F32* addends = coefficients;
#else
    const F32* addends = coefficients;
#endif
    F32 sum = coefficients[0];
    TFTRIM_UNROLLED
    for (int i = 1; i < kCount; ++i) sum = sum * x + addends[i];
    return sum;
  }

  TFTRIM_INLINE static F32 Abs(F32 x) { return __builtin_elementwise_abs(x); }

  // 2^x for x up to 0, within 2e-7 of itself. What would be subnormal is 0, and NaN stays.
  TFTRIM_INLINE static F32 PowerOfTwo(F32 x) {
    // Floats this large are whole, so the sum rounds, and its low bits are the biased exponent.
    constexpr float kRounder = 0x1.8p23f + 127;
    const F32 sum = x + kRounder, rest = x - (sum - kRounder);
    const F32 whole = BitsAs<F32>(BitsAs<I32>(sum) << 23);
    static constexpr F32 kCurve[] = {0.00132647273f, 0.00967151299f, 0.0555073358f,
                                     0.240222424f,   0.693147004f,   1.f};
    return x < -126 ? 0 : whole * Polynomial(rest, kCurve);
  }

  TFTRIM_INLINE static F32 Exp(F32 x) { return PowerOfTwo(x * kLog2E); }

  // `count` may be below the lanes; the others are then `spare`.
  TFTRIM_INLINE static F32 LoadSome(const float* from, int count, float spare = 0) {
    if (__builtin_expect(count == kLanes, true)) return Load<F32>(from);
    if constexpr (Simd::kHasMasks) return Simd::LoadFirstOr(from, count, spare);
    F32 vector = spare;
    TFTRIM_ROLLED
    for (int lane = 0; lane < count; ++lane) vector[lane] = from[lane];
    return vector;
  }

  // Calls `body(at, count, slot)` for each vector of a row. Slots take turns, so that there can be
  // a sum for each, and no sum waits for the one before.
  template <int kSlots = 1, class Body>
  TFTRIM_INLINE static void ForEachVector(int length, Body body) {
    ptrdiff_t at = 0;
    TFTRIM_ROLLED
    for (; at + kSlots * kLanes <= length; at += kSlots * kLanes) {
      TFTRIM_UNROLLED
      for (int slot = 0; slot < kSlots; ++slot) body(at + slot * kLanes, kLanes, slot);
    }
    TFTRIM_ROLLED
    for (; at < length; at += kLanes) body(at, Min<int>(length - at, kLanes), 0);
  }

  // Combines `term(vector)` over a row. `spare` stands in past its end, and must change nothing.
  template <class Term, class Combine>
  TFTRIM_INLINE static float Fold(const float* row, int length, float spare, Term term,
                                  Combine combine) {
    const F32 start = term(F32(spare));
    F32 slots[] = {start, start, start, start};
    ForEachVector<4>(length, [&](ptrdiff_t at, int count, int slot) TFTRIM_INLINED {
      slots[slot] = combine(slots[slot], term(LoadSome(row + at, count, spare)));
    });
    return FoldLanes(combine(combine(slots[0], slots[1]), combine(slots[2], slots[3])), combine);
  }

  template <class Combine>
  TFTRIM_INLINE static float FoldLanes(F32 vector, Combine combine) {
    TFTRIM_UNROLLED
    for (int distance = kLanes / 2; distance > 0; distance /= 2) {
      F32 swapped;
      TFTRIM_UNROLLED
      for (int lane = 0; lane < kLanes; ++lane) swapped[lane] = vector[lane ^ distance];
      vector = combine(vector, swapped);
    }
    return vector[0];
  }

  static constexpr auto kSame = [](F32 x) TFTRIM_INLINED { return x; };
  static constexpr auto kPlus = [](F32 a, F32 b) TFTRIM_INLINED { return a + b; };
  static constexpr auto kLarger = [](auto a, auto b) TFTRIM_INLINED { return Simd::Larger(a, b); };
  static constexpr auto kSmaller = [](auto a, auto b)
                                       TFTRIM_INLINED { return Simd::Smaller(a, b); };
};

}  // namespace tftrim
