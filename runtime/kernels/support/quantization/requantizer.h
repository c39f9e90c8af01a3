// Scales runs of 32-bit values to 8 bits by one multiplier, on the microkernels.
#pragma once

#include "kernels/support/quantization/requantization.h"
#include "ukernels/requantize.h"

namespace tftrim {

class Requantizer {
 public:
  Status Prepare(Node& node, Range<i32> range, Multiplier multiplier) {
    microkernels_ = ChooseMicrokernels<Requantize>(node.cpu_features());
    return PlanRequantization(node, kWidth, range, [=](int) { return multiplier; }, how_);
  }

  // `values` is readable up to a multiple of 16.
  void Run(const i32* values, int count, u8* output) const {
    const int rows = count / kWidth, whole = rows * kWidth;
    microkernels_.run({values, kWidth, 0, rows, 0, kWidth}, how_, output, kWidth);
    microkernels_.run({values + whole, kWidth, 0, 1, 0, count - whole}, how_, output + whole,
                      kWidth);
  }

 private:
  static constexpr int kWidth = Requantization::kSlack;

  Requantize microkernels_;
  Requantization how_;
};

}  // namespace tftrim
