// FULLY_CONNECTED on floats.
#pragma once

#include "kernels/support/products/dense_layer.h"
#include "kernels/support/products/float_product.h"

namespace tftrim {

struct FloatDense {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    return PrepareProduct(node, node.input(1));
  }

  // For a prepared `layer`, with `weights` in place of input 1.
  Status PrepareProduct(Node& node, const Tensor& weights) {
    epilogue = FloatEpilogue::Of(node, node.params<TfLiteFullyConnectedParams>().activation);
    return product.Prepare(node, layer.patches(),
                           layer.MatricesOf(weights, node.optional_input(2)));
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

}  // namespace tftrim
