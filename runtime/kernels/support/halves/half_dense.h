// FULLY_CONNECTED in half precision.
#pragma once

#include "kernels/support/halves/half_product.h"
#include "kernels/support/products/dense_layer.h"

namespace tftrim {

struct HalfDense : HalfLayer {
  static bool Suits(const Node& node) { return HalfProduct::Suits(node); }

  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    epilogue = FloatEpilogue::Of(node, node.params<TfLiteFullyConnectedParams>().activation);
    node.RequestScratch(node.input(0).count(), sizeof(f16));
    return product.Prepare(node, layer.patches(),
                           layer.MatricesOf(node.input(1), node.optional_input(2)), *this);
  }

  Status Fuse(NodeState& node) { return product.Fuse(node, *this, epilogue); }

  Status Invoke(Node& node) const {
    product.Run(node, ReadAll(node, node.input(0), node.scratch<f16>()), epilogue, writes_halves);
    return kTfLiteOk;
  }

  DenseLayer layer;
  HalfProduct product;
  FloatEpilogue epilogue;
};

}  // namespace tftrim
