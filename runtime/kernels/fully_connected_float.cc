#include "kernels/kernel.h"
#include "kernels/support/elementwise/activation.h"
#include "kernels/support/elementwise/widening.h"
#include "kernels/support/products/float_dense.h"

#if TFTRIM_FP16
#include "kernels/support/halves/half_dense.h"
#endif

namespace tftrim {
namespace {

struct WidenedDense {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    TFTRIM_TRY(weights.Prepare(node, &node.input(1)));
    TFTRIM_TRY(bias.Prepare(node, node.optional_input(2)));
    return product.Prepare(node, layer.patches(), layer.MatricesOf(*weights.get(), bias.get()));
  }

  void Compute(const Node& node, const f32* input, f32* output) {
    weights.Refresh();
    bias.Refresh();
    product.RefreshWeights();
    product.Run(node, input, output, layer.units,
                ActivationRange<f32>(node.params<TfLiteFullyConnectedParams>().activation));
  }

  DenseLayer layer;
  FloatProduct product;
  WidenedTensor weights;
  WidenedTensor bias;
};

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_float) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "T, T, T? -> T", (f32), TFTRIM_OR_HALF(FloatDense, HalfDense));
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "T, T, T|f32? -> T", (f16), OnHalves<WidenedDense>);
}

}  // namespace tftrim
