#include "kernels/kernel.h"
#include "kernels/support/convolution.h"
#include "kernels/support/float_product.h"

namespace tftrim {
namespace {

struct FloatConv2D {
  Status Prepare(Node& node) {
    TFTRIM_TRY(conv.Prepare(node));
    epilogue = FloatEpilogue::Of(node, node.params<TfLiteConvParams>().activation);
    if (conv.is_padded()) node.RequestScratch(conv.padded_count(), sizeof(f32));
    return product.Prepare(node, conv.patches(),
                           conv.MatricesOf(node.input(1), node.optional_input(2)));
  }

  bool Absorb(const Node& reader, int input) { return product.Absorb(epilogue, reader, input); }

  Status Invoke(Node& node) {
    const f32* input = conv.source->as<f32>();
    if (conv.is_padded()) {
      f32* padded = node.scratch<f32>();
      conv.Pad(
          node,
          [=](size_t to, size_t from, size_t count) {
            memcpy(padded + to, input + from, count * sizeof(f32));
          },
          [=](size_t to, size_t count) { memset(padded + to, 0, count * sizeof(f32)); });
      input = padded;
    }
    product.RefreshWeights();
    if (conv.groups == 1) {
      product.Run(node, input, epilogue);
      return kTfLiteOk;
    }
    for (int group = 0; group < conv.groups; ++group) {
      product.Run(node, input + group * conv.group_channels(),
                  node.output(0).as<f32>() + group * conv.group_outputs(), conv.outputs,
                  epilogue.clamp, group);
    }
    return kTfLiteOk;
  }

  Convolution conv;
  FloatProduct product;
  FloatEpilogue epilogue;
};

}  // namespace

TFTRIM_MODULE(kernels_conv_2d_float) { TFTRIM_KERNEL(CONV_2D, 8, "T, T, T? -> T", (f32), FloatConv2D); }

}  // namespace tftrim
