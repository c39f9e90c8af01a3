#pragma once

#include "ukernels/gemm.h"

namespace tftrim {

struct F32GemmOutput {
  float* data;
  size_t stride;  // between rows, in elements
  float low;
  float high;
};

struct F32Gemm {
  static constexpr uint32_t kIsas = kAvx2 | kAvx512;

  PanelShape panel;
  void (*multiply)(const GemmBlock& block, const F32GemmOutput& output);
};

}  // namespace tftrim
