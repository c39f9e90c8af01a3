#include "kernels/kernel.h"
#include "kernels/support/activation.h"
#include "kernels/support/dense_layer.h"
#include "kernels/support/float_product.h"

namespace tftrim {
namespace {

struct FloatFullyConnected {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    return product.Prepare(node, layer.patches(),
                           layer.MatricesOf(node.input(1), node.optional_input(2)));
  }

  Status Invoke(Node& node) {
    product.RefreshWeights();
    product.Run(node, node.input(0).as<f32>(), node.output(0).as<f32>(), layer.units,
                ActivationRange<f32>(node.params<TfLiteFullyConnectedParams>().activation));
    return kTfLiteOk;
  }

  DenseLayer layer;
  FloatProduct product;
};

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_float) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 14, "T, T, T? -> T", (f32), FloatFullyConnected);
}

}  // namespace tftrim
