// A float matrix product on the microkernels, with its weights packed once if they are constant.
#pragma once

#include "kernels/support/patches.h"
#include "kernels/support/range.h"
#include "ukernels/f32_gemm.h"

namespace tftrim {

class FloatProduct : PanelProduct {
 public:
  Status Prepare(Node& node, const Patches& patches, const WeightMatrices& weights);

  // Call once in each invoke, before Run: it packs weights that are not constant.
  void RefreshWeights();

  // output = clamp(input * weights[matrix] + bias), with the output's rows `stride` apart.
  void Run(const Node& node, const float* input, float* output, size_t stride, Range<f32> clamp,
           int matrix = 0) const;

 private:
  void PackPanel(int matrix, int first_column) const;

  F32Gemm microkernels_;
};

}  // namespace tftrim
