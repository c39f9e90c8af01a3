#pragma once

#include "ukernels/dispatch.h"

namespace tftrim {

struct F32Softmax {
  static constexpr Job kJob = Job::kFloatVectors;

  // For one row, which is not empty, and a beta that is not negative. The output may be the input.
  void (*run)(const float* input, float* output, int length, float beta);
};

}  // namespace tftrim
