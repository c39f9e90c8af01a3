#include "kernels/kernel.h"
#include "kernels/support/products/float_product.h"
#include "kernels/support/windows/bands.h"

#if TFTRIM_FP16
#include "kernels/support/halves/half_conv.h"
#endif

namespace tftrim {
namespace {

struct FloatConv2D {
  Status Prepare(Node& node) {
    TFTRIM_TRY(conv.Prepare(node));
    epilogue = FloatEpilogue::Of(node, node.params<TfLiteConvParams>().activation);
    if (conv.is_padded()) {
      TFTRIM_TRY(bands.Prepare(node, conv));
      node.RequestScratch(bands.count(), sizeof(f32));
    }
    return product.Prepare(node, conv.patches(),
                           conv.MatricesOf(node.input(1), node.optional_input(2)));
  }

  Status Fuse(NodeState& node) { return product.Fuse(node, epilogue); }

  Status Invoke(Node& node) {
    const f32* input = conv.source->as<f32>();
    f32* padded = node.scratch<f32>();
    const auto copy = [=](size_t to, size_t from, size_t count) {
      memcpy(padded + to, input + from, count * sizeof(f32));
    };
    const auto fill = [=](size_t to, size_t count) { memset(padded + to, 0, count * sizeof(f32)); };
    if (conv.is_padded()) bands.Clear();
    product.RefreshWeights();
    for (int group = 0; group < conv.groups; ++group) {
      const int channel = group * conv.group_channels();
      const auto bring = [&](size_t first, size_t last, int thread) {
        return padded + bands.Bring(conv, first, last, thread, copy, fill) + channel;
      };
      const RowSource rows = conv.is_padded() ? RowSource::MadeBy(bring) : input + channel;
      if (conv.groups == 1) {
        product.Run(node, rows, epilogue);
      } else {
        product.Run(node, rows, node.output(0).as<f32>() + group * conv.group_outputs(),
                    conv.outputs, epilogue.clamp, group);
      }
    }
    return kTfLiteOk;
  }

  Convolution conv;
  Bands bands;
  FloatProduct product;
  FloatEpilogue epilogue;
};

}  // namespace

TFTRIM_MODULE(kernels_conv_2d_float) {
  TFTRIM_KERNEL(CONV_2D, 8, "T, T, T? -> T", (f32), TFTRIM_OR_HALF(FloatConv2D, HalfConv2D));
}

}  // namespace tftrim
