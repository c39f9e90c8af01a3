// An interpreter's packed weights, so that signatures which use the same ones share one copy.
#pragma once

#include "core/node.h"

namespace tftrim {

// All that decides the packed bytes.
struct PackingKey {
  const void* values;
  const void* companion;  // a bias or scales that are packed with them, or null
  const void* kernel;     // one that reads the layout
  int32_t sizes[8];
};

// Gives zeroed memory for constant weights, or else that which an earlier node packed them into.
Status FindOrReserveWeights(Node& node, const Tensor& weights, const Tensor* companion,
                            const PackingKey& key, size_t bytes, uint8_t*& packed, bool& is_packed);

// Lets the system drop the pages of a mapped file that hold weights which are now packed.
void ReleaseOriginal(const Node& node, const Tensor& weights);

// Whether any node has packed these weights.
bool IsPackedAlready(const Node& node, const Tensor& weights);

}  // namespace tftrim
