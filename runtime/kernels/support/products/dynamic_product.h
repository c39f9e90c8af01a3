// Rows of floats times weights of 8, 4 or 2 bits. Each row is quantized with a scale of its own.
#pragma once

#include "kernels/support/products/dynamic_packing.h"
#include "kernels/support/products/float_epilogue.h"
#include "kernels/support/quantization/row_quantization.h"

namespace tftrim {

class DynamicProduct {
 public:
  // Call it first, with a DynamicGemm.
  template <class Set>
  void Choose(const Node& node, const Tensor& weights) {
    kernels_ = ChooseMicrokernels<Set>(node.cpu_features(), [&] {
      return Set::kBits <= 4 ? kFourBits : RangeOfBytes(weights, 0);
    });
  }

  Status Prepare(Node& node, int rows, const DynamicWeights& weights, const Tensor* bias,
                 bool asymmetric);

  Status Fuse(NodeState& node, FloatEpilogue& epilogue) const {
    const bool reads_addend = kernels_.has_masks || weights_.units % kernels_.lanes == 0;
    return epilogue.Fuse(node, reads_addend ? epilogue.kAddend : epilogue.kNoOperands);
  }

  // `output` is the epilogue's, or stands for it.
  void Run(const Node& node, const f32* input, const FloatEpilogue& epilogue, f32* output) const;

 private:
  Status PrepareWeights(Node& node);
  void StageRows(const Node& node, const f32* input) const;

  DynamicKernels kernels_;
  RowQuantizer quantizer_;
  DynamicWeights weights_;
  DynamicLayout layout_;
  const Tensor* bias_;
  int rows_;
  size_t row_bytes_;
  uint8_t* constant_panels_;
  f32* scales_;  // these two fill whole panels
  f32* biases_;
  // In scratch memory. Each thread has room for a row of bytes, or an unpacked panel.
  size_t changing_panels_;
  size_t staged_;
  size_t quantizations_;
  size_t rooms_;
  size_t room_bytes_;
};

}  // namespace tftrim
