#pragma once

#include "ukernels/dispatch.h"
#include "ukernels/requantization.h"

namespace tftrim {

struct Requantize {
  static constexpr Job kJob = Job::kRequantizing;

  // `output` is where the block's first sum goes.
  void (*run)(const SumBlock& block, const Requantization& how, uint8_t* output, size_t stride);
};

}  // namespace tftrim
