// Products in half precision, sums included. A panel's starting sums are halves too.
#pragma once

#include "ukernels/f32_gemm.h"

namespace tftrim {

struct F16Gemm {
  static constexpr Job kJob = Job::kHalfProduct;

  PanelShape panel;
  // With `to_halves`, the output's `data` points at halves, and it has no addend or slopes.
  // Otherwise those need whole vectors of columns. Null without such arithmetic.
  void (*multiply)(const GemmBlock& block, const F32GemmOutput& output, bool to_halves);
};

}  // namespace tftrim
