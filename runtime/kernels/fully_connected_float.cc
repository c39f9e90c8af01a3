#include "kernels/kernel.h"
#include "kernels/support/dense_layer.h"
#include "kernels/support/float_product.h"

namespace tftrim {
namespace {

struct FloatFullyConnected {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    epilogue = FloatEpilogue::Of(node, node.params<TfLiteFullyConnectedParams>().activation);
    return product.Prepare(node, layer.patches(),
                           layer.MatricesOf(node.input(1), node.optional_input(2)));
  }

  bool Absorb(const Node& reader, int input) { return product.Absorb(epilogue, reader, input); }

  Status Invoke(Node& node) {
    product.RefreshWeights();
    product.Run(node, node.input(0).as<f32>(), epilogue);
    return kTfLiteOk;
  }

  DenseLayer layer;
  FloatProduct product;
  FloatEpilogue epilogue;
};

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_float) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 14, "T, T, T? -> T", (f32), FloatFullyConnected);
}

}  // namespace tftrim
