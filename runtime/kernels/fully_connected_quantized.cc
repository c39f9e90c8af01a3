#include "kernels/kernel.h"
#include "kernels/support/dense_layer.h"
#include "kernels/support/filter_scaling.h"
#include "kernels/support/integer_product.h"

namespace tftrim {
namespace {

// Unlike the convolutions, TensorFlow scales these sums in double precision and rounds once.
template <class T>
struct QuantizedFullyConnected {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    const Tensor &input = node.input(0), &weights = node.input(1), &output = node.output(0);
    TFTRIM_TRY(RequireQuantizedFilter(node, weights, 0));
    TFTRIM_TRY(node.Allocate(scales, layer.units));
    for (int unit = 0; unit < layer.units; ++unit)
      scales[unit] = SumScale(input, weights, output, unit);
    range =
        QuantizedActivationRange<T>(node.params<TfLiteFullyConnectedParams>().activation, output);
    return product.Prepare(node, layer.patches(), layer.MatricesOf(weights, node.optional_input(2)),
                           {kSame<T, u8>, input.params.zero_point, weights.params.zero_point},
                           input.count());
  }

  Status Invoke(Node& node) {
    product.Stage(node, 0, node.input(0).as<T>(), node.input(0).count());
    product.RefreshWeights();
    const i32 zero_point = node.output(0).params.zero_point;
    const Range<f64> steps{1.0 * range.low - zero_point, 1.0 * range.high - zero_point};
    product.Run(node, 0, 0, [&](const SumBlock& block) {
      for (int row = 0; row < block.rows; ++row) {
        const i32* sums = block.sums + row * block.stride;
        const f64* scale = scales + block.first_column;
        T* output =
            node.output(0).as<T>() + (block.first_row + row) * layer.units + block.first_column;
        for (int i = 0, count = block.columns; i < count; ++i) {
          output[i] = RoundWithin(sums[i] * scale[i], steps) + zero_point;
        }
      }
    });
    return kTfLiteOk;
  }

  // Halves go away from zero. Adding the double just below a half never rounds the wrong way.
  static i32 RoundWithin(f64 value, Range<f64> bounds) {
    value = value > bounds.low ? Min(value, bounds.high) : bounds.low;
    return static_cast<i32>(value + __builtin_copysign(0.49999999999999994, value));
  }

  DenseLayer layer;
  IntegerProduct product;
  f64* scales;
  Range<i32> range;
};

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_quantized) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 14, "T, T, i32? -> T", (i8, u8), QuantizedFullyConnected<T>);
}

}  // namespace tftrim
