// How fusion reads and changes the plan.
//
// It never removes a node. It has a later step compute its result straight from earlier tensors,
// and the steps whose results nobody reads any more drop out by themselves.
#pragma once

#include "core/resolver.h"
#include "core/subgraph.h"

namespace tftrim {

inline int OpOf(const Node& node) { return node.registration.builtin_code; }

// The runtime's own planned node that computes a tensor, if its work may move to a later step.
// Null otherwise, and for a tensor that is left out.
NodeState* MovableWriter(const Subgraph& graph, int tensor);

// The same, if one step alone reads the tensor.
inline NodeState* FusableWriter(const Subgraph& graph, int tensor) {
  NodeState* writer = MovableWriter(graph, tensor);
  return writer && graph.tensor_states[tensor].readers == 1 ? writer : nullptr;
}

// The unfused node that alone reads a node's one result, if the two could be fused.
NodeState* FusableReader(const Node& writer);

// Has `performer` compute the node's outputs from `inputs`, none of which may be a variable.
// `overwritable` is as in Step.
Status Redirect(NodeState& node, NodeState& performer, Span<const int> inputs,
                uint32_t overwritable = 0);

}  // namespace tftrim
