// Packs weights into the panels of ukernels/dynamic_gemm.h.
#pragma once

#include "core/node.h"
#include "kernels/support/quantization/integer_weights.h"
#include "ukernels/dynamic_gemm.h"

namespace tftrim {

// A row of signed integers for each unit. With scales by channel, a row is one block.
struct DynamicWeights {
  int depth() const { return blocks * block_size; }

  const Tensor* values;
  const Tensor* block_scales;  // float16, or null
  int units;
  int blocks;
  int block_size;
};

struct DynamicLayout {
  static DynamicLayout Of(const DynamicKernels& kernels, const DynamicWeights& weights);

  int bits;
  int panels;
  int block_depth;     // with its padding
  size_t block_bytes;  // in a panel, with its scales
  size_t panel_bytes;
};

// `panels` must be zeroed.
void PackDynamicWeights(const Node& node, const DynamicKernels& kernels,
                        const DynamicLayout& layout, const DynamicWeights& weights,
                        uint8_t* panels);

}  // namespace tftrim
