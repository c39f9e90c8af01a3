#pragma once

#include "ukernels/depthwise.h"

namespace tftrim {

struct F32Depthwise {
  static constexpr Job kJob = Job::kFloatVectors;

  using Row = DepthwiseRow<float, float, float>;
  struct Params {
    float low;
    float high;
  };

  int min_channels;
  void (*run)(const Row& row, const Params& params);
};

}  // namespace tftrim
