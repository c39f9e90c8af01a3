#include "kernels/support/windows/fused_padding.h"

#include "core/fusion.h"
#include "kernels/support/movement/indices.h"

namespace tftrim {

const Tensor& AbsorbPadding(Node& node, WindowAxis& y, WindowAxis& x) {
  const Tensor& padded = node.input(0);
  Node* pad = FusableWriter(node, 0);
  const bool pads_with_zeros = pad && pad->registration.builtin_code == kTfLiteBuiltinPad &&
                               !pad->optional_input(2) && !pad->absorbed;
  if (!pads_with_zeros) return padded;
  const Tensor &source = pad->input(0), &amounts = pad->input(1);
  const bool is_spatial = source.rank() == 4 && amounts.count() == 8 && source.count() > 0 &&
                          source.dim(0) == padded.dim(0) && source.dim(3) == padded.dim(3);
  if (!is_spatial || source.params.zero_point != padded.params.zero_point) return padded;
  y.input = source.dim(1);
  x.input = source.dim(2);
  y.padding += IndexAt(amounts, 2);
  x.padding += IndexAt(amounts, 4);
  AbsorbWriter(node, *pad);
  return source;
}

}  // namespace tftrim
