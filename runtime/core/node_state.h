// What the interpreter keeps of a node beyond the part that its kernel sees.
#pragma once

#include "core/node.h"

namespace tftrim {

struct Kernel;
struct NodeState;

// When a node's work is done.
enum class Schedule : uint8_t {
  kPlanned,   // prepared when tensors are allocated; its outputs lie in the arena
  kFolded,    // also computed then, because its inputs were known
  kLate,      // prepared during invoke, because its shapes depend on data
  kAbsorbed,  // planned, but fusion left nobody to read its result
};

// How a node's outputs come about. Each plan makes the steps anew, and fusion changes only them,
// so the graph stays as the model gave it.
struct Step {
  bool runs() const { return schedule == Schedule::kPlanned || schedule == Schedule::kLate; }

  Schedule schedule;
  // Bit i: the output may take the place of input i. The last bit stands for later inputs too.
  uint32_t overwritable;
  // Whose kernel and scratch memory do the work: the node's own, unless it is fused.
  NodeState* performer;
  const TfLiteIntArray* inputs;  // all that the work reads
};

struct NodeState : Node {
  void Destroy();

  void (*release)(NodeState& node);  // null for the runtime's own kernels
  const Kernel* kernel;
  // Bit i: prepare reads the value of input i. The last bit stands for all later inputs too.
  uint32_t value_inputs;
  Step step;
  uint64_t prepared_at;  // on the subgraph's clock; 0 if it must be prepared again
  Pool prepared_memory;
  Pool lasting_memory;
  Pool state_memory;  // holds `user_data`, for the runtime's own kernels
  size_t scratch_bytes;
};

// Every Node is part of one.
inline NodeState& StateOf(Node& node) { return static_cast<NodeState&>(node); }
inline const NodeState& StateOf(const Node& node) { return static_cast<const NodeState&>(node); }

}  // namespace tftrim
