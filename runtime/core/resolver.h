// Finds the kernel for a node among the modules that link anchors have registered.
#pragma once

#include "core/node_state.h"

namespace tftrim {

// What a kernel class may declare in `static constexpr int kTraits`.
enum KernelTrait {
  // It has effects or a memory, so it is never folded, and runs even when its outputs are empty.
  kStateful = 1,
  // It reads its inputs' shapes but not their values, so it folds whenever those are known.
  kReadsOnlyShapes = 2,
  // It learns its outputs' shapes only by running, and calls ResizeOutput from Invoke.
  kResizesInInvoke = 4,
  // Each element of its one output depends on the same element of any input of that size, so the
  // output may be given that input's memory.
  kElementwise = 8,
  // Its output holds the bytes of its first input. If they are given one address, there is no work.
  kCopiesInput = 16,
  // It stands for the app's or a delegate's code, so its node is never fused with another.
  kForeign = 32,
  // Its Prepare is called once, when the interpreter is created, and replaces every such node.
  kInlinesSubgraph = 64,
  // Its output is its first input with a part changed, and may be given that input's memory.
  kUpdatesInput = 128,
};

// One op for one combination of types.
struct Kernel {
  Status (*prepare)(Node& node);
  Status (*invoke)(Node& node);
  // Null, or has a prepared node take on the work of its neighbours: see fusion.h.
  Status (*fuse)(NodeState& node);
  const char* custom_name;
  // Inputs, '>', outputs. A tensor's entry is: '$' if prepare reads its value; '~' if it is sparse,
  // '#' if it is quantized in blocks, '%' if in tiles, or '@' if by the node's quant_spec; its
  // allowed types as 'a' + TfLiteType, where 'a' lets it be left out; then ',', or '*' if the entry
  // repeats to the end of the list.
  const char* types;
  uint32_t state_bytes;
  uint16_t builtin_code;
  uint8_t max_version;
  uint8_t traits;
};

// In place of an op's code, for a pattern: a Kernel that has only `fuse`.
inline constexpr uint16_t kPatternCode = UINT16_MAX;

// A list of the kernels that were selected from the kernel sources.
struct KernelLink {
  Kernel kernel;
  KernelLink* next;
  bool linked;
};

// Safe to call again with the same link, and from any thread.
void RegisterKernel(KernelLink& link);
const KernelLink* FirstKernelLink();

// The registration of an op and version. It stands for whichever kernel its node is bound to.
TfLiteRegistration KernelRegistration(int builtin_code, const char* custom_name, int version);

bool IsKernelRegistration(const TfLiteRegistration& registration);

// Whether this build has the op and version, for any types.
bool HasKernel(const TfLiteRegistration& op);

// Chooses the node's kernel by its tensors' types, or reports how to get a build that has one.
Status BindKernel(NodeState& node);

}  // namespace tftrim
