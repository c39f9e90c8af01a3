// FULLY_CONNECTED on int16, with int16 weights.
#include "kernels/kernel.h"
#include "kernels/support/products/bias.h"
#include "kernels/support/products/dense_layer.h"
#include "kernels/support/products/exact_dot.h"
#include "kernels/support/quantization/sum_scaling.h"

namespace tftrim {
namespace {

struct Int16WeightsDense {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    TFTRIM_TRY(RequireBiasFor(node, node.optional_input(2), layer.units));
    const Tensor& weights = node.input(1);
    return scaling.Prepare(node, {node.input(0), weights, 0, HasOneScale(weights)},
                           node.params<TfLiteFullyConnectedParams>().activation);
  }

  Status Invoke(Node& node) const {
    const Tensor& weights = node.input(1);
    node.ParallelFor(layer.units, [&](int begin, int end, int) {
      for (int row = 0; row < layer.rows; ++row) {
        const i16* input = node.input(0).as<i16>() + row * layer.depth;
        const i64 offset = ExactSum(input, layer.depth) * weights.params.zero_point;
        for (int unit = begin; unit < end; ++unit) {
          const i64 sum = ExactDot(input, weights.as<i16>() + unit * layer.depth, layer.depth) -
                          offset + IntegerBiasAt(node.optional_input(2), unit);
          scaling.Apply(&sum, unit, 1, node.output(0).as<i16>() + row * layer.units + unit);
        }
      }
    });
    return kTfLiteOk;
  }

  DenseLayer layer;
  FixedScaling<i16> scaling;
};

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_int16_weights) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "T, T, i32|i64? -> T", (i16), Int16WeightsDense);
}

}  // namespace tftrim
