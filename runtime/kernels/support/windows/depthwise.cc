#include "kernels/support/windows/depthwise.h"

#include "kernels/support/windows/fused_padding.h"

namespace tftrim {

Status Depthwise::Prepare(Node& node, int min_channels, int element_bytes) {
  const Tensor &input = node.input(0), &filter = node.input(1);
  const Tensor* bias = node.optional_input(2);
  const auto& params = node.params<TfLiteDepthwiseConvParams>();
  TFTRIM_REQUIRE(node, input.rank() == 4 && filter.rank() == 4 && filter.dim(0) == 1,
                 "the input and the filter need 4 dimensions, the filter's first of size 1");
  batches = input.dim(0);
  input_channels = input.dim(3);
  channels = filter.dim(3);
  // The depth_multiplier option is ignored, as in TensorFlow: converters leave it wrong or zero.
  TFTRIM_REQUIRE(node, input_channels > 0 && channels % input_channels == 0,
                 "the filter's channels do not fit the input's");
  TFTRIM_REQUIRE(node, !bias || bias->count() == channels,
                 "the bias needs one value for each output channel");
  TFTRIM_TRY(y.Plan(node, params.padding, input.dim(1), filter.dim(1), params.stride_height,
                    params.dilation_height_factor));
  TFTRIM_TRY(x.Plan(node, params.padding, input.dim(2), filter.dim(2), params.stride_width,
                    params.dilation_width_factor));
  TFTRIM_TRY(AbsorbPadding(node, y, x, source));
  lanes = Max(channels, min_channels);
  input_lanes = input_channels == 1 && min_channels > 0 ? 1 : lanes;
  const int input_count = Shape{4, {batches, y.input, x.input, input_lanes}}.CheckedCount();
  const int output_count = Shape{4, {batches, y.output, x.output, lanes}}.CheckedCount();
  const int filter_count = Shape{3, {y.taps, x.taps, lanes}}.CheckedCount();
  TFTRIM_REQUIRE(node, input_count >= 0 && output_count >= 0 && filter_count >= 0,
                 "the layer is too large");
  if (is_spread()) wide_input = node.RequestScratch(input_count, element_bytes);
  if (lanes != channels) wide_output = node.RequestScratch(output_count, element_bytes);
  return node.ResizeOutput(0, {4, {batches, y.output, x.output, channels}});
}

}  // namespace tftrim
