#include "kernels/support/windows/convolution.h"

#include "kernels/support/windows/fused_padding.h"

namespace tftrim {

Status Convolution::Prepare(Node& node) {
  const Tensor &input = node.input(0), &filter = node.input(1);
  const auto& params = node.params<TfLiteConvParams>();
  TFTRIM_REQUIRE(node, input.rank() == 4 && filter.rank() == 4,
                 "the input and the filter need 4 dimensions");
  batches = input.dim(0);
  channels = input.dim(3);
  outputs = filter.dim(0);
  groups = filter.dim(3) ? channels / filter.dim(3) : 0;
  TFTRIM_REQUIRE(node, groups > 0 && groups * filter.dim(3) == channels && outputs % groups == 0,
                 "the filter's channels do not fit the input's");
  TFTRIM_TRY(y.Plan(node, params.padding, input.dim(1), filter.dim(1), params.stride_height,
                    params.dilation_height_factor));
  TFTRIM_TRY(x.Plan(node, params.padding, input.dim(2), filter.dim(2), params.stride_width,
                    params.dilation_width_factor));
  TFTRIM_TRY(AbsorbPadding(node, y, x, source));
  padded_height = y.PaddedSize();
  padded_width = x.PaddedSize();
  const Shape padded{4, {batches, padded_height, padded_width, channels}};
  TFTRIM_REQUIRE(node, padded.CheckedCount() >= 0, "the padded input is too large");
  return node.ResizeOutput(0, {4, {batches, y.output, x.output, outputs}});
}

Patches Convolution::patches() const {
  const size_t pixel = channels, row = padded_row();
  // The taps of a filter row are one run of memory unless something lies between them.
  const bool rows_are_runs = groups == 1 && x.dilation == 1;
  return {.count = batches * y.output * x.output,
          .width = x.output,
          .height = y.output,
          .x_step = x.stride * pixel,
          .y_step = y.stride * row,
          .image_step = padded_height * row,
          .segment_layers = 1,
          .segment_rows = y.taps,
          .segment_columns = rows_are_runs ? 1 : x.taps,
          .segment_z_step = 0,
          .segment_y_step = y.dilation * row,
          .segment_x_step = x.dilation * pixel,
          .depth = rows_are_runs ? x.taps * channels : group_channels()};
}

WeightMatrices Convolution::MatricesOf(const Tensor& filter, const Tensor* bias) const {
  const int depth = y.taps * x.taps * group_channels();
  return WeightMatrices::ByColumn(filter, bias, groups, group_outputs(), depth);
}

}  // namespace tftrim
