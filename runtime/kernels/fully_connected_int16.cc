#include "kernels/kernel.h"
#include "kernels/support/products/dense_layer.h"
#include "kernels/support/products/int16_product.h"
#include "kernels/support/quantization/sum_scaling.h"

namespace tftrim {
namespace {

struct Int16FullyConnected {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    const Tensor& weights = node.input(1);
    TFTRIM_TRY(scaling.Prepare(node, Factors::Of<i16>(node, 0),
                               node.params<TfLiteFullyConnectedParams>().activation));
    return product.Prepare(node, layer.patches(), layer.MatricesOf(weights, node.optional_input(2)),
                           weights.params.zero_point, node.input(0).count());
  }

  Status Invoke(Node& node) {
    product.Stage(node, 0, node.input(0).as<i16>(), node.input(0).count());
    product.RefreshWeights();
    i16* output = node.output(0).as<i16>();
    product.Run(node, 0, 0, [&](const Int16Product::Sums& sums) {
      scaling.Apply(sums.values, sums.first_column, sums.count,
                    output + sums.row * layer.units + sums.first_column);
    });
    return kTfLiteOk;
  }

  DenseLayer layer;
  Int16Product product;
  RealScaling<i16> scaling;
};

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_int16) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "i16, T, i32|i64? -> i16", (i8, i4, i2), Int16FullyConnected);
}

}  // namespace tftrim
