// SVDF in floating point, with float or hybrid weights.
#pragma once

#include "kernels/support/recurrent/cell_activation.h"
#include "kernels/support/recurrent/svdf.h"

namespace tftrim {

template <class Matrix>
struct FloatSvdf : SvdfLayer {
  Status Prepare(Node& node) {
    TFTRIM_TRY(SvdfLayer::Prepare(node));
    return matrix.Prepare(node, node.input(kFeatureWeights), batches,
                          node.params<TfLiteSVDFParams>().asymmetric_quantize_inputs);
  }

  Status Invoke(Node& node) {
    if (batches == 0) return kTfLiteOk;
    f32 *newest = node.scratch<f32>(features), *output = node.output(0).as<f32>();
    matrix.RefreshWeights();
    matrix.Multiply(node, node.input(kInput).as<f32>(), newest);
    Remember<f32>([=](int i) { return newest[i]; });
    Recall<f32, f32>(node, Matrix::ValuesOf(node.input(kTimeWeights)),
                     [=](int i, f32 sum) { output[i] = sum; });
    Activate(node.params<TfLiteSVDFParams>().activation, output, output, batches * units);
    return kTfLiteOk;
  }

  Matrix matrix;
};

}  // namespace tftrim
