// TRANSPOSE_CONV on floats, its 3-D form, and MediaPipe's older custom form.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/widening.h"
#include "kernels/support/options/raw_options.h"
#include "kernels/support/products/float_product.h"
#include "kernels/support/windows/float_shares.h"

namespace tftrim {
namespace {

struct FloatTransposed {
  Status PrepareProduct(Node& node) {
    return product.Prepare(node, conv.patches(), conv.matrices());
  }

  Status Run(Node& node, const Tensor& input, const Tensor* bias,
             TfLiteFusedActivation activation) {
    conv.RefreshWeights();
    product.RefreshWeights();
    product.Run(node, input.as<f32>(), conv.shares<f32>(node), conv.columns, kUnclamped);
    AddUpFloatShares(node, conv, bias, activation);
    return kTfLiteOk;
  }

  TransposedConvolution conv;
  FloatProduct product;
};

struct TransposeConv : FloatTransposed {
  Status Prepare(Node& node) {
    TFTRIM_TRY(conv.Prepare(node, sizeof(f32)));
    return PrepareProduct(node);
  }

  Status Invoke(Node& node) {
    return Run(node, node.input(2), node.optional_input(3),
               node.params<TfLiteTransposeConvParams>().activation);
  }
};

struct TransposeConvByHalves : FloatTransposed {
  Status Prepare(Node& node) {
    TFTRIM_TRY(filter.Prepare(node, &node.input(1)));
    TFTRIM_TRY(bias.Prepare(node, node.optional_input(3)));
    TFTRIM_TRY(conv.Prepare(node, *filter.get(), sizeof(f32)));
    return PrepareProduct(node);
  }

  Status Invoke(Node& node) {
    filter.Refresh();
    bias.Refresh();
    return Run(node, node.input(2), bias.get(),
               node.params<TfLiteTransposeConvParams>().activation);
  }

  WidenedTensor filter;
  WidenedTensor bias;
};

struct Conv3DTranspose : FloatTransposed {
  Status Prepare(Node& node) {
    const auto& params = node.params<TfLiteConv3DTransposeParams>();
    const TransposedConvolution::Options options{
        params.padding,
        {params.stride_depth, params.stride_height, params.stride_width},
        {params.dilation_depth_factor, params.dilation_height_factor,
         params.dilation_width_factor}};
    TFTRIM_REQUIRE(node, node.input(2).rank() == 5, "the input needs 5 dimensions");
    TFTRIM_TRY(conv.Plan(node, node.input(2), node.input(1), node.optional_input(3),
                         TransposedConvolution::RequestedShape(node), options, sizeof(f32)));
    return PrepareProduct(node);
  }

  Status Invoke(Node& node) {
    return Run(node, node.input(2), node.optional_input(3),
               node.params<TfLiteConv3DTransposeParams>().activation);
  }
};

// It has no input for the output's shape. Its options are the start of a TfLiteTransposeConvParams.
struct TransposeConvWithBias : FloatTransposed {
  static int Cropping(TfLitePadding padding, int size, int taps, int stride) {
    return padding == kTfLitePaddingSame ? Max(taps - 1 - (size - 1) % stride, 0) : 0;
  }

  Status Prepare(Node& node) {
    TfLiteTransposeConvParams params;
    TFTRIM_TRY(ReadRawOptions(node, offsetof(TfLiteTransposeConvParams, activation), params));
    const TransposedConvolution::Options options{
        params.padding, {1, params.stride_height, params.stride_width}, {1, 1, 1}};
    const Tensor &input = node.input(0), &filter = node.input(1);
    TFTRIM_REQUIRE(node, input.rank() == 4 && filter.rank() == 4,
                   "the input and the filter need 4 dimensions");
    Shape shape{1, {input.dim(0)}};
    for (int axis = 1; axis <= 2; ++axis) {
      const int size = input.dim(axis), taps = filter.dim(axis), stride = options.strides[axis];
      TFTRIM_REQUIRE(node, stride > 0, "strides must be positive");
      shape.Append(i64{stride} * (size - 1) + taps - Cropping(params.padding, size, taps, stride));
    }
    shape.Append(filter.dim(0));
    TFTRIM_TRY(conv.Plan(node, input, filter, &node.input(2), shape, options, sizeof(f32)));
    return PrepareProduct(node);
  }

  Status Invoke(Node& node) { return Run(node, node.input(0), &node.input(2), kTfLiteActNone); }
};

}  // namespace

TFTRIM_MODULE(kernels_transpose_conv_float) {
  TFTRIM_KERNEL(TRANSPOSE_CONV, 5, "$i32, T, T, T? -> T", (f32), TransposeConv);
  TFTRIM_KERNEL(TRANSPOSE_CONV, 5, "$i32, T, f32, T|f32? -> f32", (f16), TransposeConvByHalves);
  TFTRIM_KERNEL(CONV_3D_TRANSPOSE, 1, "$i32, T, T, T? -> T", (f32), Conv3DTranspose);
  TFTRIM_KERNEL(CUSTOM("Convolution2DTransposeBias"), 1, "T, T, T -> T", (f32),
                TransposeConvWithBias);
}

}  // namespace tftrim
