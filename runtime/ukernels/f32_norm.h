#pragma once

#include "ukernels/dispatch.h"

namespace tftrim {

// output = (input - mean) / sqrt(mean square of that + epsilon) * gains + offsets
struct Normalizing {
  int length;
  bool is_centered;  // otherwise the mean counts as 0, as in an RMS norm
  float epsilon;
  const float* gains;    // or null
  const float* offsets;  // or null
};

struct F32Norm {
  static constexpr Job kJob = Job::kFloatVectors;

  // For one row. The output may be the input.
  void (*run)(const Normalizing& how, const float* input, float* output);
};

}  // namespace tftrim
