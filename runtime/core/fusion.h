// Lets one kernel do the work of neighbouring nodes, so that the tensors between them never exist.
//
// The graph itself is untouched. A fused group runs where its last node stands, by the kernel of
// its `performer`; the other nodes are absorbed.
#pragma once

#include "core/subgraph.h"

namespace tftrim {

// Undoes all fusion, and notes who reads and writes each tensor.
void ResetFusion(Subgraph& graph);

// The node that computes an input for this node alone, if the two could be fused. For use in
// prepare.
Node* FusableWriter(const Node& node, int input);

// `node` will do the work of `writer`, which FusableWriter gave and which is fused with nothing
// yet.
void AbsorbWriter(Node& node, Node& writer);

// Offers a prepared node to the kernels that compute its inputs.
void OfferToWriters(Node& node);

}  // namespace tftrim
