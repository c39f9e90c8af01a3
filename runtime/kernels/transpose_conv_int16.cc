#include "kernels/kernel.h"
#include "kernels/support/products/bias.h"
#include "kernels/support/products/int16_product.h"
#include "kernels/support/quantization/sum_scaling.h"
#include "kernels/support/windows/transposed_convolution.h"

namespace tftrim {
namespace {

struct Int16TransposeConv {
  Status Prepare(Node& node) {
    TFTRIM_TRY(conv.Prepare(node, sizeof(i64)));
    TFTRIM_TRY(scaling.Prepare(node, {node.input(2), node.input(1), 0, false},
                               node.params<TfLiteTransposeConvParams>().activation));
    return product.Prepare(node, conv.patches(), conv.matrices(), 0, node.input(2).count());
  }

  Status Invoke(Node& node) {
    conv.RefreshWeights();
    product.RefreshWeights();
    product.Stage(node, 0, node.input(2).as<i16>(), node.input(2).count());
    product.Run(node, 0, 0, [&](const Int16Product::Sums& sums) {
      i64* row = conv.shares<i64>(node) + static_cast<size_t>(sums.row) * conv.columns;
      memcpy(row + sums.first_column, sums.values, sums.count * sizeof(i64));
    });
    const Tensor* bias = node.optional_input(3);
    const bool as_32_bits =
        SumsIn32Bits(bias, node.params<TfLiteTransposeConvParams>().quantized_bias_type);
    conv.AddUp<i64>(
        node, [=](int channel) { return IntegerBiasAt(bias, channel); },
        [&](const i64* sums, int at) {
          i16* line = node.output(0).as<i16>() + at;
          for (int i = 0; i < conv.line_length(); i += conv.outputs) {
            scaling.Apply(sums + i, 0, conv.outputs, line + i, as_32_bits);
          }
        });
    return kTfLiteOk;
  }

  TransposedConvolution conv;
  Int16Product product;
  FixedScaling<i16> scaling;
};

}  // namespace

TFTRIM_MODULE(kernels_transpose_conv_int16) {
  TFTRIM_KERNEL(TRANSPOSE_CONV, 5, "$i32, i8, T, i32|i64? -> T", (i16), Int16TransposeConv);
}

}  // namespace tftrim
