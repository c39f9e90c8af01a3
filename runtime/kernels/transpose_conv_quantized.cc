#include "kernels/kernel.h"
#include "kernels/support/products/integer_product.h"
#include "kernels/support/quantization/filter_scaling.h"
#include "kernels/support/windows/transposed_convolution.h"
#include "ukernels/requantize.h"

namespace tftrim {
namespace {

static_assert(TransposedConvolution::kSlack >= Requantization::kSlack);

template <class T>
struct QuantizedTransposeConv {
  Status Prepare(Node& node) {
    TFTRIM_TRY(conv.Prepare(node, sizeof(i32)));
    const Tensor &filter = node.input(1), &input = node.input(2);
    TFTRIM_TRY(PrepareRequantization<T>(node, {input, filter, 0, kSame<T, u8>},
                                        node.params<TfLiteTransposeConvParams>().activation,
                                        scaling));
    requantize = ChooseMicrokernels<Requantize>(node.cpu_features());
    return product.Prepare(node, conv.patches(), conv.matrices(),
                           {kSame<T, u8>, input.params.zero_point, FilterZeroPoint(filter)},
                           input.count());
  }

  Status Invoke(Node& node) {
    conv.RefreshWeights();
    product.RefreshWeights();
    product.Stage(node, 0, node.input(2).as<T>(), node.input(2).count());
    product.Run(node, 0, 0, [&](const SumBlock& block) {
      i32* shares = conv.shares<i32>(node) + block.first_column;
      for (size_t row = 0; row < static_cast<size_t>(block.rows); ++row) {
        memcpy(shares + (block.first_row + row) * conv.columns, block.sums + row * block.stride,
               block.columns * sizeof(i32));
      }
    });
    const Tensor* bias = node.optional_input(3);
    conv.AddUp<i32>(
        node, [=](int channel) { return bias ? bias->as<i32>()[channel] : 0; },
        [&](const i32* sums, int at) {
          requantize.run({sums, conv.outputs, 0, conv.x.input, 0, conv.outputs}, scaling,
                         node.output(0).as<u8>() + at, conv.outputs);
        });
    return kTfLiteOk;
  }

  TransposedConvolution conv;
  IntegerProduct product;
  Requantization scaling;
  Requantize requantize;
};

}  // namespace

TFTRIM_MODULE(kernels_transpose_conv_quantized) {
  TFTRIM_KERNEL(TRANSPOSE_CONV, 5, "$i32, T, T, i32? -> T", (i8, u8), QuantizedTransposeConv<T>);
}

}  // namespace tftrim
