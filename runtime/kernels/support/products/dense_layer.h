// The geometry of FULLY_CONNECTED.
#pragma once

#include "kernels/support/products/patches.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

struct DenseLayer {
  // Reads the shapes of inputs 0 and 1 and the options of the node, and sizes its output.
  Status Prepare(Node& node, TfLiteFullyConnectedWeightsFormat format =
                                 kTfLiteFullyConnectedWeightsFormatDefault) {
    const Tensor &input = node.input(0), &weights = node.input(1);
    const auto& params = node.params<TfLiteFullyConnectedParams>();
    TFTRIM_REQUIRE(node, params.weights_format == format,
                   "the weights' format does not fit these types");
    TFTRIM_REQUIRE(node, weights.rank() == 2, "the weights need 2 dimensions");
    units = weights.dim(0);
    depth = weights.dim(1);
    Shape shape = input.shape();
    rows = depth ? input.count() / depth : shape.Product(0, shape.rank - 1);
    const bool last_fits = shape.rank > 0 && input.last_dim() == depth;
    TFTRIM_REQUIRE(node, rows * depth == input.count() && (last_fits || !params.keep_num_dims),
                   "the input's size does not fit the weights");
    if (!params.keep_num_dims) shape = {2, {rows, units}};
    shape[shape.rank - 1] = units;
    return node.ResizeOutput(0, shape);
  }

  Patches patches() const { return Patches::OfMatrix(rows, depth, depth); }
  WeightMatrices MatricesOf(const Tensor& weights, const Tensor* bias) const {
    return WeightMatrices::ByColumn(weights, bias, 1, units, depth);
  }

  int rows;
  int depth;
  int units;
};

}  // namespace tftrim
