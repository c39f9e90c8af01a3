#include "kernels/kernel.h"
#include "kernels/support/quantization/filter_scaling.h"
#include "kernels/support/quantization/integer_weights.h"
#include "kernels/support/windows/depthwise_3x3.h"

namespace tftrim {
namespace {

template <class T>
struct QuantizedDepthwise {
  static constexpr u8 kFlip = kSame<T, u8> ? 0x80 : 0;

  Status Prepare(Node& node) {
    microkernels = ChooseMicrokernels<I8Depthwise>(node.cpu_features());
    TFTRIM_TRY(layer.Prepare(node, microkernels.min_channels, sizeof(T)));
    const TfLiteFusedActivation activation = node.params<TfLiteDepthwiseConvParams>().activation;
    TFTRIM_TRY(PrepareRequantization<T>(node, Factors::Of<T>(node, Depthwise::kChannelAxis),
                                        activation, params.output));
    const i32 zero_point = node.input(0).params.zero_point;
    TFTRIM_REQUIRE(node, zero_point == Saturate<T>(zero_point),
                   "a zero point lies outside its type");
    params.flip = kFlip;
    params.input_zero_point = static_cast<i8>(zero_point ^ kFlip);
    TFTRIM_TRY(node.Allocate(weights, layer.taps() * layer.lanes));
    TFTRIM_TRY(node.Allocate(bias, layer.lanes));
    has_weights = false;
    return dot_products.Prepare(node, layer, params);
  }

  void RefreshWeights(const Node& node) {
    const Tensor& filter = node.input(1);
    const Tensor* given_bias = node.optional_input(2);
    layer.Widen(IntegerWeights::Of(filter), layer.taps(), weights, FilterZeroPoint(filter) - kFlip);
    if (given_bias) memcpy(bias, given_bias->as<i32>(), given_bias->bytes);
    dot_products.Pack(layer, weights, bias);
    has_weights = filter.is_constant() && (!given_bias || given_bias->is_constant());
  }

  Status Invoke(Node& node) {
    if (!has_weights) RefreshWeights(node);
    layer.ForEachRow<u8>(node, weights, bias, [&](const I8Depthwise::Row& row, int) {
      if (!dot_products.is_active()) return microkernels.run(row, params);
      dot_products.Run(row, static_cast<int>(row.weights - weights) / (row.taps * row.channels));
    });
    return kTfLiteOk;
  }

  Depthwise layer;
  I8Depthwise microkernels;
  I8Depthwise::Params params;
  Depthwise3x3 dot_products;
  i16* weights;
  i32* bias;
  bool has_weights;
};

}  // namespace

TFTRIM_MODULE(kernels_depthwise_conv_2d_quantized) {
  TFTRIM_KERNEL(DEPTHWISE_CONV_2D, 7, "T, T, i32? -> T", (i8, u8), QuantizedDepthwise<T>);
  TFTRIM_KERNEL(DEPTHWISE_CONV_2D, 7, "T, i4, i32? -> T", (i8), QuantizedDepthwise<T>);
}

}  // namespace tftrim
