#include "kernels/support/products/float_epilogue.h"

#include "kernels/support/elementwise/activation.h"
#include "kernels/support/fusion/steps.h"

namespace tftrim {

FloatEpilogue FloatEpilogue::Of(const Node& node, TfLiteFusedActivation activation) {
  return {&node.output(0), nullptr, nullptr, ActivationRange<f32>(activation)};
}

Status FloatEpilogue::Fuse(NodeState& node, int operands) {
  // The layer's input, weights and bias, then the addend and the slopes.
  constexpr int kAddendPosition = 3;
  int inputs[] = {-1, -1, -1, -1, -1};
  memcpy(inputs, node.step.inputs->data, node.step.inputs->size * sizeof(int));
  for (NodeState* last = &node; NodeState* reader = FusableReader(*last); last = reader) {
    const int input = reader->inputs->data[0] != last->outputs->data[0];
    if (!Absorb(*reader, input, operands)) break;
    if (reader->input_count() == 2) {
      inputs[kAddendPosition + (slopes != nullptr)] = reader->inputs->data[1 - input];
    }
    TFTRIM_TRY(Redirect(*reader, node, {inputs, 5}, 1 << kAddendPosition));
  }
  return kTfLiteOk;
}

bool FloatEpilogue::Absorb(const Node& reader, int input, int operands) {
  const int op = reader.registration.builtin_code;
  TfLiteFusedActivation activation = op == kTfLiteBuiltinRelu6 ? kTfLiteActRelu6 : kTfLiteActRelu;
  if (op == kTfLiteBuiltinAdd || (op == kTfLiteBuiltinPrelu && input == 0)) {
    const Tensor& operand = reader.input(1 - input);
    const int columns = output->last_dim();
    const bool is_clamped = clamp.low > -__FLT_MAX__;
    const bool fits = operand.last_dim() == columns && reader.output(0).count() == output->count();
    if (!(operands & (op == kTfLiteBuiltinAdd ? kAddend : kSlopes)) || is_clamped || slopes ||
        !fits || operand.is_variable)
      return false;
    if (op == kTfLiteBuiltinAdd) {
      if (addend || (operand.count() != columns && operand.count() != output->count()))
        return false;
      addend = &operand;
      activation = reader.params<TfLiteAddParams>().activation;
    } else {
      if (operand.count() != columns) return false;
      slopes = &operand;
      activation = kTfLiteActNone;
    }
  } else if (op != kTfLiteBuiltinRelu && op != kTfLiteBuiltinRelu6) {
    return false;
  }
  // Every such range holds 0, so one after another is their intersection.
  const Range<f32> next = ActivationRange<f32>(activation);
  clamp = {Max(clamp.low, next.low), Min(clamp.high, next.high)};
  output = &reader.output(0);
  return true;
}

}  // namespace tftrim
