// Lays a subgraph's tensors and scratch memory out in one block, sharing space between those whose
// lifetimes do not overlap.
//
// Each goes into the lowest gap that is free for its whole life. The largest are placed first,
// which packs best; that costs quadratic time, so after a fixed number the rest follow in the order
// of their births. If very many are alive at once, the search gives up on the space so far and goes
// on above it. So the time stays linear. Inputs, outputs and variables are never overwritten.
// An elementwise op writes over an input that nothing else will read, and a reshape shares its
// input.
#pragma once

#include "core/subgraph.h"

namespace tftrim {

inline bool LiesInArena(const Tensor& tensor) {
  return tensor.allocation_type == kTfLiteArenaRw ||
         tensor.allocation_type == kTfLiteArenaRwPersistent;
}

// Sets the data of every such tensor, and the scratch memory of every planned node.
Status PlanArena(Subgraph& graph);

}  // namespace tftrim
