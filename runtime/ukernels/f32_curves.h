// Activations that are too dear for the baseline's narrow vectors.
#pragma once

#include "ukernels/dispatch.h"

namespace tftrim {

enum class Curve { kLogistic, kSilu, kGelu, kTanhGelu };

template <Curve kCurve>
struct F32Curve {
  static constexpr Job kJob = Job::kFloatVectors;

  // output = curve(input), and for SiLU times `factors` unless they are null. The output may lie
  // where either does.
  void (*run)(const float* input, const float* factors, float* output, int count);
};

}  // namespace tftrim
