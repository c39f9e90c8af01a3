// A matrix product in half precision, of float32 weights.
#pragma once

#include "kernels/support/halves/half_layer.h"
#include "kernels/support/products/float_epilogue.h"
#include "kernels/support/products/patches.h"
#include "ukernels/f16_gemm.h"

namespace tftrim {

class HalfProduct : PanelProduct {
 public:
  // Weights that change would have to be narrowed again at each invoke.
  static bool Suits(const Node& node) {
    const Tensor* bias = node.optional_input(2);
    return node.input(1).is_constant() && (!bias || bias->is_constant());
  }

  // For one constant matrix, stored by column.
  Status Prepare(Node& node, const Patches& patches, const WeightMatrices& weights,
                 const HalfLayer& layer);

  Status Fuse(NodeState& node, HalfLayer& layer, FloatEpilogue& epilogue) const {
    layer.TakeHalves(node);
    const bool reads_operands = weights_.columns == padded_columns_;
    return epilogue.Fuse(node, reads_operands * (epilogue.kAddend | epilogue.kSlopes));
  }

  void Run(const Node& node, RowSource input, const FloatEpilogue& epilogue, bool to_halves) const;

 private:
  void PackPanel(int first_column, const F16Convert& convert) const;

  F16Gemm microkernels_;
};

}  // namespace tftrim
