// Splits a graph into runs of nodes that are all a delegate's, or all not.
//
// Runs of the two kinds alternate, and each takes every node of its kind whose inputs are ready, so
// they are few and none depends on a later one. Nodes with side effects keep their order.
#pragma once

#include "parts/shared/context.h"

namespace tftrim {

// Both last as long as the interpreter.
struct Partitions {
  // The new order, with a null where the next of `delegated` goes.
  Span<NodeState*> order;
  Span<TfLiteDelegateParams> delegated;
};

Status Partition(Subgraph& graph, const TfLiteIntArray* claimed, Partitions& result);

}  // namespace tftrim
