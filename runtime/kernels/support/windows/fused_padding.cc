#include "kernels/support/windows/fused_padding.h"

#include "kernels/support/fusion/steps.h"
#include "kernels/support/movement/indices.h"

namespace tftrim {

Status AbsorbPadding(Node& node, WindowAxis& y, WindowAxis& x, const Tensor*& source) {
  const Tensor& padded = *(source = &node.input(0));
  const Node* pad = FusableWriter(node.subgraph(), node.inputs->data[0]);
  const bool pads_with_zeros = pad && OpOf(*pad) == kTfLiteBuiltinPad && !pad->optional_input(2);
  if (!pads_with_zeros || StateOf(node).step.schedule != Schedule::kPlanned) return kTfLiteOk;
  const Tensor &bare = pad->input(0), &amounts = pad->input(1);
  const bool is_spatial = bare.rank() == 4 && amounts.count() == 8 && bare.count() > 0 &&
                          bare.dim(0) == padded.dim(0) && bare.dim(3) == padded.dim(3);
  if (!is_spatial || bare.params.zero_point != padded.params.zero_point) return kTfLiteOk;
  y.input = bare.dim(1);
  x.input = bare.dim(2);
  y.padding += IndexAt(amounts, 2);
  x.padding += IndexAt(amounts, 4);
  source = &bare;
  const int inputs[] = {pad->inputs->data[0], node.inputs->data[1],
                        node.optional_input(2) ? node.inputs->data[2] : kTfLiteOptionalTensor};
  return Redirect(StateOf(node), StateOf(node), {inputs, 3});
}

}  // namespace tftrim
