#include "kernels/support/halves/half_layer.h"

#include "core/interpreter.h"
#include "kernels/support/fusion/steps.h"
#include "tensorflow/lite/builtin_ops.h"

namespace tftrim {
namespace {

// The converter lists the types that may be multiplied in, and after "acc" the one for sums.
bool AllowsHalves(Bytes support) {
  constexpr char kEnding[] = "accfp16";
  constexpr size_t kEndingBytes = sizeof(kEnding) - 1, kNameBytes = 4;
  if (support.size < kEndingBytes) return false;
  const size_t names = support.size - kEndingBytes;
  bool multiplies = false;
  for (size_t at = 0; at + kNameBytes <= names; at += kNameBytes) {
    multiplies |= !memcmp(support.data + at, "fp16", kNameBytes);
  }
  return multiplies && !memcmp(support.data + names, kEnding, kEndingBytes);
}

}  // namespace

bool HalfLayer::IsAllowed(const Node& node) {
  const Subgraph& graph = node.subgraph();
  if (!ChooseMicrokernels<F16Convert>(node.cpu_features()).narrow) return false;
  // A folded node runs once, and its error would stay.
  if (StateOf(node).step.schedule == Schedule::kFolded) return false;
  return graph.context.allow_fp32_relax_to_fp16 ||
         AllowsHalves(FindMetadata(*graph.interpreter->model, "reduced_precision_support"));
}

void HalfLayer::TakeHalves(const NodeState& node) {
  const NodeState* writer = FusableWriter(node.subgraph(), node.step.inputs->data[0]);
  if (!writer || writer->step.performer != writer) return;
  const int op = OpOf(*writer);
  const bool is_layer = op == kTfLiteBuiltinConv2d || op == kTfLiteBuiltinDepthwiseConv2d ||
                        op == kTfLiteBuiltinFullyConnected;
  if (!is_layer || writer->input(1).type != kTfLiteFloat32 || writer->input(1).sparsity) return;
  HalfLayer& before = *static_cast<HalfLayer*>(writer->user_data);
  reads_halves = before.writes_halves = before.is_active;
}

const f16* HalfLayer::ReadAll(const Node& node, const Tensor& input, f16* room) const {
  if (reads_halves) return input.as<f16>();
  node.ParallelFor(input.count(),
                   [&](int begin, int end, int) { Read(input, begin, end - begin, room + begin); });
  return room;
}

}  // namespace tftrim
