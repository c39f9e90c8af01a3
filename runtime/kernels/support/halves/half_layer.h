// Float layers that compute in half precision, in a build with --fp16.
//
// Their tensors keep the type float32. But one that only passes from such a layer to the next holds
// halves, in the first half of its memory.
#pragma once

#include "core/node_state.h"
#include "kernels/support/numbers/element_types.h"
#include "ukernels/f16_vectors.h"

namespace tftrim {

struct HalfLayer {
  // Whether the processor has the arithmetic, and the app or the model allows it.
  static bool IsAllowed(const Node& node);

  void Start(const Node& node) {
    convert = ChooseMicrokernels<F16Convert>(node.cpu_features());
    reads_halves = writes_halves = false;
  }

  // Has the layer that computes the node's first input hand it over as halves, if there is one.
  void TakeHalves(const NodeState& node);

  // Copies elements of that input as halves.
  void Read(const Tensor& input, size_t from, size_t count, f16* to) const {
    if (reads_halves) {
      memcpy(to, input.as<f16>() + from, count * sizeof(f16));
    } else {
      convert.narrow(input.as<f32>() + from, count, to);
    }
  }
  // All of them: the input itself, or `room`.
  const f16* ReadAll(const Node& node, const Tensor& input, f16* room) const;

  F16Convert convert;
  bool is_active;
  bool reads_halves;
  bool writes_halves;
};

// A kernel class that chooses each time it is prepared. `Half` derives from HalfLayer, and comes
// first, so that a neighbour finds that at the node's `user_data`.
template <class Full, class Half>
struct EitherPrecision {
  Status Prepare(Node& node) {
    half.is_active = HalfLayer::IsAllowed(node) && Half::Suits(node);
    if (!half.is_active) return full.Prepare(node);
    half.Start(node);
    return half.Prepare(node);
  }

  Status Fuse(NodeState& node) {
    if (half.is_active) return half.Fuse(node);
    if constexpr (requires { &Full::Fuse; }) return full.Fuse(node);
    return kTfLiteOk;
  }

  Status Invoke(Node& node) { return half.is_active ? half.Invoke(node) : full.Invoke(node); }

  Half half;
  Full full;
};

}  // namespace tftrim
