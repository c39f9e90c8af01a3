// A float matrix product on the microkernels, with its weights packed once if they are constant.
#pragma once

#include "kernels/support/numbers/range.h"
#include "kernels/support/products/float_epilogue.h"
#include "kernels/support/products/patches.h"
#include "ukernels/f32_gemm.h"

namespace tftrim {

class FloatProduct : PanelProduct {
 public:
  Status Prepare(Node& node, const Patches& patches, const WeightMatrices& weights);

  // Call once in each invoke, before Run: it packs weights that are not constant.
  void RefreshWeights();

  // output = clamp(input * weights[matrix] + bias), with the output's rows `stride` apart.
  void Run(const Node& node, RowSource input, float* output, size_t stride, Range<f32> clamp,
           int matrix = 0) const;

  // For a node whose one product is its whole output.
  void Run(const Node& node, RowSource input, const FloatEpilogue& epilogue) const;
  Status Fuse(NodeState& node, FloatEpilogue& epilogue) const {
    if (weights_.matrices != 1) return kTfLiteOk;
    const bool reads_operands = microkernels_.has_masks || weights_.columns == padded_columns_;
    return epilogue.Fuse(node, reads_operands * (epilogue.kAddend | epilogue.kSlopes));
  }

 private:
  void RunInto(const Node& node, RowSource input, int matrix, const F32GemmOutput& output) const;
  void PackPanel(int matrix, int first_column) const;

  F32Gemm microkernels_;
};

}  // namespace tftrim
