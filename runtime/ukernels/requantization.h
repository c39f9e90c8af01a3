// How 32-bit sums become 8 bits, exactly as Multiplier::Scale computes it.
#pragma once

#include "core/base.h"

namespace tftrim {

struct Requantization {
  // The arrays have this many entries to spare, so that whole vectors can be read.
  static constexpr int kSlack = 16;

  // One for each channel.
  const int32_t* significands;
  const int32_t* exponents;
  int32_t zero_point;
  int32_t low;
  int32_t high;
  // Every exponent is negative and every negative sum ends at `low`, which allows a shorter way.
  bool is_rectifying;
};

struct SumBlock {
  const int32_t* sums;  // whole vectors are readable
  int stride;
  int first_row;
  int rows;
  int first_column;
  int columns;
};

}  // namespace tftrim
