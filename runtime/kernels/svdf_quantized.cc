// SVDF on int8, with int16 features.
#include "kernels/kernel.h"
#include "kernels/support/recurrent/integer_matrix.h"
#include "kernels/support/recurrent/svdf.h"

namespace tftrim {
namespace {

// As in TensorFlow, the activation is left to the output's range.
struct IntegerSvdf : SvdfLayer {
  Status Prepare(Node& node) {
    TFTRIM_TRY(SvdfLayer::Prepare(node));
    const Tensor &input = node.input(kInput), &output = node.output(0);
    TFTRIM_TRY(RequireQuantized(node, input));
    TFTRIM_TRY(RequireQuantized(node, *state));
    TFTRIM_TRY(RequireQuantized(node, output));
    const f32 scale = state->params.scale;
    to_output = Multiplier::Of(scale * node.input(kTimeWeights).params.scale / output.params.scale);
    return matrix.Prepare(node, node.input(kFeatureWeights), nullptr, batches, input.params, scale);
  }

  Status Invoke(Node& node) {
    if (batches == 0) return kTfLiteOk;
    i32* newest = node.scratch<i32>(features);
    matrix.RefreshWeights();
    matrix.Multiply(node, node.input(kInput).as<i8>(), newest);
    Remember<i16>([=](int i) { return Saturate<i16>(newest[i]); });

    const i16* weights = node.input(kTimeWeights).as<i16>();
    Tensor& output = node.output(0);
    Recall<i32, i16>(
        node, [=](ptrdiff_t i) { return weights[i]; },
        [&](int i, i32 sum) {
          output.as<i8>()[i] = Saturate<i8>(to_output.Scale(sum) + output.params.zero_point);
        });
    return kTfLiteOk;
  }

  IntegerMatrix matrix;
  Multiplier to_output;
};

}  // namespace

TFTRIM_MODULE(kernels_svdf_quantized) {
  TFTRIM_KERNEL(SVDF, 4, "T, T, i16, i32?, i16 -> T", (i8), IntegerSvdf);
}

}  // namespace tftrim
