// What a source in kernels/fused/ includes.
#pragma once

#include "kernels/kernel.h"
#include "kernels/support/fusion/matching.h"

// Offers `Status function(NodeState&)` each planned node, the last first:
//
//   TFTRIM_PATTERN("LOGISTIC:f32 MUL:f32", FuseSilu);
//
// The tools select the source for an app that has a kernel for each of these ops and types. A bar
// stands between alternatives.
#define TFTRIM_PATTERN(needs, function)                                           \
  do {                                                                            \
    static constinit ::tftrim::KernelLink link = ::tftrim::PatternLink(function); \
    ::tftrim::RegisterKernel(link);                                               \
  } while (false)

namespace tftrim {

consteval KernelLink PatternLink(Status (*fuse)(NodeState&)) {
  Kernel kernel{};
  kernel.fuse = fuse;
  kernel.builtin_code = kPatternCode;
  return {kernel, nullptr, false};
}

// Has a copy of `work` compute the node's result from `inputs`. `Work` is like a kernel class, but
// its Prepare only asks for scratch memory. A profile names `principal` for the work.
template <class Work>
Status Replace(NodeState& node, const Node& principal, const Work& work, Span<const int> inputs,
               uint32_t overwritable = 0) {
  struct Fused {
    NodeState node;
    Work work;
  };
  static constexpr Kernel kKernel = [] {
    Kernel kernel{};
    kernel.invoke = [](Node& fused) { return static_cast<Work*>(fused.user_data)->Invoke(fused); };
    return kernel;
  }();
  Fused* fused;
  TFTRIM_TRY(node.Allocate(fused, 1));
  TFTRIM_TRY(Redirect(node, fused->node, inputs, overwritable));
  static_cast<Node&>(fused->node) = principal;
  fused->node.inputs = const_cast<TfLiteIntArray*>(node.step.inputs);
  fused->node.outputs = node.outputs;
  fused->node.kernel = &kKernel;
  fused->node.user_data = &fused->work;
  fused->work = work;
  if constexpr (requires { &Work::Prepare; }) fused->work.Prepare(fused->node);
  return kTfLiteOk;
}

}  // namespace tftrim
