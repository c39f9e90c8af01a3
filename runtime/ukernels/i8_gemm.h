// Products of 8-bit matrices, as exact 32-bit sums. Scaling them is a step of its own.
#pragma once

#include "ukernels/gemm.h"

namespace tftrim {

struct I8Gemm {
  static constexpr Job kJob = Job::kIntegerProduct;

  // Weights are signed bytes. Rows hold bytes or int16.
  PanelShape panel;
  bool rows_are_unsigned;

  // Turns bytes into row elements, after an exclusive or with `flip`.
  void (*stage)(const uint8_t* input, size_t count, uint8_t flip, uint8_t* staged);

  // Writes whole vectors of sums, `panel.columns` apart, up to a multiple of kGemmRowMultiple rows.
  // `zero_points`, unless null, is one more column of weights, whose product is subtracted from
  // all. `excess` keeps that product for the later panels of the same rows, a vector for each row.
  void (*multiply)(const GemmBlock& block, const uint8_t* zero_points, int32_t* excess,
                   int32_t* sums);
};

}  // namespace tftrim
