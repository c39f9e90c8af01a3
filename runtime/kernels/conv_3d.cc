#include "kernels/kernel.h"
#include "kernels/support/elementwise/activation.h"
#include "kernels/support/products/float_product.h"
#include "kernels/support/windows/window.h"

namespace tftrim {
namespace {

// Each volume of the batch is padded in scratch memory, and is one matrix product.
struct Conv3D {
  Status Prepare(Node& node) {
    const Tensor &input = node.input(0), &filter = node.input(1);
    const auto& params = node.params<TfLiteConv3DParams>();
    TFTRIM_REQUIRE(node, input.rank() == 5 && filter.rank() == 5,
                   "the input and the filter need 5 dimensions");
    channels = input.dim(4);
    outputs = filter.dim(4);
    TFTRIM_REQUIRE(node, filter.dim(3) == channels, "the filter's channels do not fit the input's");
    TFTRIM_TRY(z.Plan(node, params.padding, input.dim(1), filter.dim(0), params.stride_depth,
                      params.dilation_depth_factor));
    TFTRIM_TRY(y.Plan(node, params.padding, input.dim(2), filter.dim(1), params.stride_height,
                      params.dilation_height_factor));
    TFTRIM_TRY(x.Plan(node, params.padding, input.dim(3), filter.dim(2), params.stride_width,
                      params.dilation_width_factor));
    padded_count =
        Shape{4, {z.PaddedSize(), y.PaddedSize(), x.PaddedSize(), channels}}.CheckedCount();
    TFTRIM_REQUIRE(node, padded_count >= 0, "the padded input is too large");
    node.RequestScratch(padded_count, sizeof(f32));
    TFTRIM_TRY(node.ResizeOutput(0, {5, {input.dim(0), z.output, y.output, x.output, outputs}}));
    return product.Prepare(node, patches(),
                           {&filter, node.optional_input(2), 1, outputs, 0, 1, outputs});
  }

  Patches patches() const {
    const size_t pixel = channels, row = x.PaddedSize() * pixel, plane = y.PaddedSize() * row;
    const bool rows_are_runs = x.dilation == 1;
    return {.count = z.output * y.output * x.output,
            .width = x.output,
            .height = y.output,
            .x_step = x.stride * pixel,
            .y_step = y.stride * row,
            .image_step = z.stride * plane,
            .segment_layers = z.taps,
            .segment_rows = y.taps,
            .segment_columns = rows_are_runs ? 1 : x.taps,
            .segment_z_step = z.dilation * plane,
            .segment_y_step = y.dilation * row,
            .segment_x_step = x.dilation * pixel,
            .depth = rows_are_runs ? x.taps * channels : channels};
  }

  Status Invoke(Node& node) {
    const Range<f32> clamp = ActivationRange<f32>(node.params<TfLiteConv3DParams>().activation);
    const f32* input = node.input(0).as<f32>();
    f32 *padded = node.scratch<f32>(), *output = node.output(0).as<f32>();
    const int row = x.input * channels;
    memset(padded, 0, padded_count * sizeof(f32));
    product.RefreshWeights();
    for (int batch = 0; batch < node.input(0).dim(0); ++batch) {
      for (int plane = 0; plane < z.input; ++plane) {
        const int first_line = (plane + z.padding) * y.PaddedSize() + y.padding;
        for (int line = first_line; line < first_line + y.input; ++line, input += row) {
          memcpy(padded + (line * x.PaddedSize() + x.padding) * channels, input, row * sizeof(f32));
        }
      }
      product.Run(node, padded, output, outputs, clamp);
      output += z.output * y.output * x.output * outputs;
    }
    return kTfLiteOk;
  }

  WindowAxis z;
  WindowAxis y;
  WindowAxis x;
  int channels;
  int outputs;
  int padded_count;
  FloatProduct product;
};

}  // namespace

TFTRIM_MODULE(kernels_conv_3d) { TFTRIM_KERNEL(CONV_3D, 1, "T, T, T? -> T", (f32), Conv3D); }

}  // namespace tftrim
