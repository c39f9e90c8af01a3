#include "kernels/kernel.h"
#include "kernels/support/products/bias.h"
#include "kernels/support/products/int16_product.h"
#include "kernels/support/quantization/sum_scaling.h"
#include "kernels/support/windows/convolution.h"

namespace tftrim {
namespace {

struct Int16Conv2D {
  Status Prepare(Node& node) {
    TFTRIM_TRY(conv.Prepare(node));
    TFTRIM_TRY(scaling.Prepare(node, Factors::Of<i16>(node, 0),
                               node.params<TfLiteConvParams>().activation));
    return product.Prepare(node, conv.patches(),
                           conv.MatricesOf(node.input(1), node.optional_input(2)), 0,
                           conv.padded_count());
  }

  Status Invoke(Node& node) {
    conv.Pad(
        node,
        [&](size_t to, size_t from, size_t count) {
          product.Stage(node, to, conv.source->as<i16>() + from, count);
        },
        [&](size_t to, size_t count) { product.StageZeros(node, to, count); });
    product.RefreshWeights();
    const bool as_32_bits =
        SumsIn32Bits(node.optional_input(2), node.params<TfLiteConvParams>().quantized_bias_type);
    i16* output = node.output(0).as<i16>();
    for (int group = 0; group < conv.groups; ++group) {
      product.Run(node, group * conv.group_channels(), group, [&](const Int16Product::Sums& sums) {
        const int first = group * conv.group_outputs() + sums.first_column;
        scaling.Apply(sums.values, first, sums.count, output + sums.row * conv.outputs + first,
                      as_32_bits);
      });
    }
    return kTfLiteOk;
  }

  Convolution conv;
  Int16Product product;
  FixedScaling<i16> scaling;
};

}  // namespace

TFTRIM_MODULE(kernels_conv_2d_int16) {
  TFTRIM_KERNEL(CONV_2D, 8, "i16, T, i32|i64? -> i16", (i8, i4), Int16Conv2D);
}

}  // namespace tftrim
