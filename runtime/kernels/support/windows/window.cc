#include "kernels/support/windows/window.h"

namespace tftrim {

Status WindowAxis::Plan(const Node& node, TfLitePadding mode, int input, int taps, int stride,
                        int dilation) {
  TFTRIM_REQUIRE(node, taps > 0 && stride > 0 && dilation > 0,
                 "window sizes, strides and dilations must be positive");
  const int64_t span = int64_t{taps - 1} * dilation + 1;
  TFTRIM_REQUIRE(node, span + input + stride <= INT32_MAX, "the window is too large");
  const int reach = mode == kTfLitePaddingSame ? input : input - static_cast<int>(span) + 1;
  const int output = DivideRoundingUp(Max(reach, 0), stride);
  const int overhang = (output - 1) * stride + static_cast<int>(span) - input;
  *this = {input, taps, stride, dilation, output, Max(overhang, 0) / 2};
  return kTfLiteOk;
}

}  // namespace tftrim
