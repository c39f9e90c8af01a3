// The pass that lets one step do the work of several nodes. The patterns that it tries are in
// kernels/fused/, and the means to change a step in kernels/support/fusion/.
#pragma once

#include "core/subgraph.h"

namespace tftrim {

// Undoes all fusion, and notes who reads and writes each tensor.
void ResetSteps(Subgraph& graph);

// Offers each planned node to every pattern, and then lets its own kernel look for neighbours.
Status Fuse(Subgraph& graph);

}  // namespace tftrim
