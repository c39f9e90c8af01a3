// The activations of recurrent cells in floating point.
//
// A hybrid cell quantizes its own result for the next step, where a difference in the last bit can
// flip a whole step. So these two curves have the coefficients and the order of operations of
// Eigen's vector code, which TensorFlow uses (see NOTICE), and not those of float_math.h.
#pragma once

#include "kernels/support/elementwise/activation.h"
#include "kernels/support/loops/lanes.h"
#include "kernels/support/numbers/float_math.h"

namespace tftrim {

[[gnu::always_inline]] inline f32 CellTanh(f32 value) {
  constexpr f32 kReachesOne = 7.90738964f;
  const f32 x = Clamp(value, -kReachesOne, kReachesOne), square = x * x;
  const f32 above =
      Polynomial(square, 1.394553628e-8f, 2.102733560e-5f, 3.520756727e-3f, 1.340216100e-1f);
  const f32 below =
      Polynomial(square, 8.015776984e-7f, 3.326951409e-4f, 2.597254514e-2f, 4.673548340e-1f, 1.f);
  return (square * x * above + x) / below;
}

// From exp(x / 2), squared.
[[gnu::always_inline]] inline f32 CellLogistic(f32 value) {
  constexpr f32 kRounder = 0x1.8p23f;
  const f32 half = Clamp(value, -105.f, 16.6355324f) / 2;
  const f32 octaves = half * 1.44269504f + 0.5f, nearest = octaves + kRounder - kRounder;
  const f32 twos = nearest > octaves ? nearest - 1 : nearest;
  const f32 rest = half - twos * 0.693359375f + twos * 2.12194440e-4f, square = rest * rest;
  const f32 odd = Polynomial(square, 8.334713057e-3f, 0.1666687727f);
  const f32 even = Polynomial(square, 4.189866781e-2f, 0.4999914169f);
  const f32 power = FloatPowerOfTwo(BitsOf(twos + kRounder) - BitsOf(kRounder));
  const f32 root = (square * (rest * odd + even) + (rest + 1)) * power;
  return root * root / (1 + root * root);
}

// `from` and `to` may be the same memory.
inline void Activate(TfLiteFusedActivation activation, const f32* from, f32* to, int count) {
  switch (activation) {
    case kTfLiteActTanh:
      return MapInLanes(from, to, count, [](f32 x) { return CellTanh(x); });
    case kTfLiteActSigmoid:
      return MapInLanes(from, to, count, [](f32 x) { return CellLogistic(x); });
    case kTfLiteActSignBit:
      return MapInLanes(from, to, count, [](f32 x) { return BitsOf(x) >> 31; });
    default:
      const Range<f32> range = ActivationRange<f32>(activation);
      return MapInLanes(from, to, count, [=](f32 x) { return range.Clamp(x); });
  }
}

}  // namespace tftrim
