#include "kernels/kernel.h"
#include "kernels/support/products/integer_product.h"
#include "kernels/support/quantization/filter_scaling.h"
#include "kernels/support/windows/bands.h"
#include "ukernels/requantize.h"

namespace tftrim {
namespace {

template <class T>
struct QuantizedConv2D {
  Status Prepare(Node& node) {
    TFTRIM_TRY(conv.Prepare(node));
    TFTRIM_TRY(bands.Prepare(node, conv));
    const Tensor& filter = node.input(1);
    const TfLiteFusedActivation activation = node.params<TfLiteConvParams>().activation;
    TFTRIM_TRY(PrepareRequantization<T>(node, Factors::Of<T>(node, 0), activation, scaling));
    requantize = ChooseMicrokernels<Requantize>(node.cpu_features());
    return product.Prepare(node, conv.patches(), conv.MatricesOf(filter, node.optional_input(2)),
                           {kSame<T, u8>, node.input(0).params.zero_point, FilterZeroPoint(filter)},
                           bands.count());
  }

  Status Invoke(Node& node) {
    const Tensor& input = *conv.source;
    const auto copy = [&](size_t to, size_t from, size_t count) {
      product.Stage(node, to, input.as<T>() + from, count);
    };
    const auto fill = [&](size_t to, size_t count) {
      product.StageRepeated(node, to, input.params.zero_point, count);
    };
    bands.Clear();
    product.RefreshWeights();
    u8* output = node.output(0).as<u8>();
    for (int group = 0; group < conv.groups; ++group) {
      const auto bring = [&](size_t first, size_t last, int thread) {
        const size_t at = bands.Bring(conv, first, last, thread, copy, fill);
        return product.Staged(node, at + group * conv.group_channels());
      };
      product.RunFrom(node, RowSource::MadeBy(bring), group, [&](SumBlock block) {
        block.first_column += group * conv.group_outputs();
        requantize.run(block, scaling, output + block.first_row * conv.outputs + block.first_column,
                       conv.outputs);
      });
    }
    return kTfLiteOk;
  }

  Convolution conv;
  Bands bands;
  IntegerProduct product;
  Requantization scaling;
  Requantize requantize;
};

}  // namespace

TFTRIM_MODULE(kernels_conv_2d_quantized) {
  TFTRIM_KERNEL(CONV_2D, 8, "T, T, i32? -> T", (i8, u8), QuantizedConv2D<T>);
  TFTRIM_KERNEL(CONV_2D, 8, "T, i4, i32? -> T", (i8), QuantizedConv2D<T>);
}

}  // namespace tftrim
