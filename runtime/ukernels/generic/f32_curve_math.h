#pragma once

#include "ukernels/f32_curves.h"
#include "ukernels/generic/float_vectors.h"

#define TFTRIM_CURVE_ROW(isa, Simd, curve)               \
  template <>                                            \
  F32Curve<curve> Microkernels<F32Curve<curve>, isa>() { \
    return {CurveMath<Simd>::Run<curve>};                \
  }

#define TFTRIM_CURVE_ROWS(isa, Simd)            \
  TFTRIM_CURVE_ROW(isa, Simd, Curve::kLogistic) \
  TFTRIM_CURVE_ROW(isa, Simd, Curve::kSilu)     \
  TFTRIM_CURVE_ROW(isa, Simd, Curve::kGelu)     \
  TFTRIM_CURVE_ROW(isa, Simd, Curve::kTanhGelu)

namespace tftrim {

// Vectors that take several registers.
template <class Simd, int kCount>
struct SideBySide : Simd {
  using F32 = Vector<float, kCount>;
  using I32 = Vector<int32_t, kCount>;
  static constexpr int kLanes = kCount;
};

template <class Simd>
struct CurveMath {
  using V = FloatVectors<Simd>;
  using F32 = typename V::F32;

  TFTRIM_INLINE static F32 Logistic(F32 x) {
    const F32 small = V::PowerOfTwo(V::Abs(x) * -V::kLog2E);
    return (x < 0 ? small : 1) / (1 + small);
  }

  // The normal distribution function. The polynomial is a fit to the logarithm of its tail from 0
  // to 6, and falls on from there.
  TFTRIM_INLINE static F32 Normal(F32 x) {
    static constexpr F32 kLogarithm[] = {-1.8453112e-06f,  2.73450132e-05f, -0.000127951731f,
                                         -0.000280839216f, 0.00725699821f,  -0.0526354313f,
                                         -0.459159821f,    -1.15111125f,    -1.f};
    const F32 tail = V::PowerOfTwo(V::Polynomial(V::Abs(x), kLogarithm));
    return x < 0 ? tail : 1 - tail;
  }

  template <Curve kCurve>
  TFTRIM_INLINE static F32 At(F32 x) {
    constexpr float kTwiceRootOfTwoOverPi = 1.59576912f;
    if (kCurve == Curve::kLogistic) return Logistic(x);
    if (kCurve == Curve::kSilu) return x * Logistic(x);
    if (kCurve == Curve::kGelu) return x * Normal(x);
    return x * Logistic(x * (kTwiceRootOfTwoOverPi * 0.044715f * x * x + kTwiceRootOfTwoOverPi));
  }

  template <Curve kCurve>
  static void Run(const float* input, const float* factors, float* output, int count) {
    // Each is a long chain of multiplies, so several go side by side.
    constexpr int kTogether = Simd::kRegisters / 8, kStep = kTogether * V::kLanes;
    const bool has_factors = kCurve == Curve::kSilu && factors;
    ptrdiff_t at = 0;
    TFTRIM_ROLLED
    for (; at + kStep <= count; at += kStep) {
      using Several = Vector<float, kStep>;
      Several result =
          CurveMath<SideBySide<Simd, kStep>>::template At<kCurve>(Load<Several>(input + at));
      if (has_factors) result *= Load<Several>(factors + at);
      Store(output + at, result);
    }
    TFTRIM_ROLLED
    for (; at < count; at += V::kLanes) {
      const int lanes = Min<int>(count - at, V::kLanes);
      F32 result = At<kCurve>(V::LoadSome(input + at, lanes));
      if (has_factors) result *= V::LoadSome(factors + at, lanes);
      Simd::StoreFirst(output + at, result, lanes);
    }
  }
};

}  // namespace tftrim
