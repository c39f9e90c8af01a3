// Lays multipliers out as the microkernels read them.
#pragma once

#include "kernels/support/quantization/quantization.h"
#include "ukernels/requantization.h"

namespace tftrim {

// For the node's first output. `multiplier_of(channel)` must not be negative.
template <class MultiplierOf>
Status PlanRequantization(Node& node, int channels, Range<i32> range,
                          const MultiplierOf& multiplier_of, Requantization& how) {
  const size_t entries = channels + size_t{Requantization::kSlack};
  i32* significands;
  TFTRIM_TRY(node.Allocate(significands, SizeProduct(entries, 2)));
  i32* exponents = significands + entries;
  const i32 zero_point = node.output(0).params.zero_point;
  how = {significands, exponents, zero_point, range.low, range.high, range.low >= zero_point};
  for (size_t i = 0; i < entries; ++i) {
    const Multiplier multiplier =
        i < static_cast<size_t>(channels) ? multiplier_of(i) : Multiplier{};
    TFTRIM_REQUIRE(node, multiplier.significand >= 0, "scales must not be negative");
    significands[i] = multiplier.significand;
    exponents[i] = multiplier.significand ? multiplier.exponent : -1;
    how.is_rectifying &= exponents[i] < 0;
  }
  return kTfLiteOk;
}

}  // namespace tftrim
