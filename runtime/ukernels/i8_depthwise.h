#pragma once

#include "ukernels/depthwise.h"
#include "ukernels/requantization.h"

namespace tftrim {

struct I8Depthwise {
  static constexpr Job kJob = Job::kIntegerDepthwise;

  // The weights have had their zero point taken off.
  using Row = DepthwiseRow<uint8_t, int16_t, int32_t>;
  struct Params {
    uint8_t flip;             // an exclusive or with this makes an input a signed byte
    int8_t input_zero_point;  // after that
    Requantization output;
  };

  int min_channels;
  void (*run)(const Row& row, const Params& params);
};

}  // namespace tftrim
