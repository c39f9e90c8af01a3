#pragma once

#include "ukernels/gemm.h"

namespace tftrim {

// output = clamp(prelu(sum + addend)). The addend may lie where the output does.
struct F32GemmOutput {
  float* data;
  size_t stride;  // between rows, in elements
  float low;
  float high;
  const float* addend;  // or null
  size_t addend_stride;
  const float* slopes;  // null, or one for each column
};

struct F32Gemm {
  static constexpr Job kJob = Job::kFloatProduct;

  PanelShape panel;
  // Without masks, an addend or slopes need whole vectors of columns.
  bool has_masks;
  void (*multiply)(const GemmBlock& block, const F32GemmOutput& output);
  // For panels of one column, where wider ones would be mostly empty.
  decltype(multiply) multiply_column;
};

}  // namespace tftrim
