// The rest of the work of layers in half precision.
#pragma once

#include "ukernels/depthwise.h"

namespace tftrim {

struct F16Convert {
  static constexpr Job kJob = Job::kHalfVectors;

  // Null without such arithmetic.
  void (*narrow)(const float* from, size_t count, TfLiteFloat16* to);
  void (*widen)(const TfLiteFloat16* from, size_t count, float* to);
};

struct F16Depthwise {
  static constexpr Job kJob = Job::kHalfVectors;

  using Row = DepthwiseRow<TfLiteFloat16, TfLiteFloat16, TfLiteFloat16>;
  struct Params {
    float low;
    float high;
  };

  int min_channels;
  void (*run)(const Row& row, const Params& params);
};

}  // namespace tftrim
