#include "kernels/kernel.h"
#include "kernels/support/loops/lanes.h"
#include "kernels/support/products/bias.h"
#include "kernels/support/quantization/sum_scaling.h"
#include "kernels/support/windows/depthwise.h"

namespace tftrim {
namespace {

struct Int16Depthwise {
  using Row = DepthwiseRow<i16, i8, i64>;
  static constexpr int kChunk = 64;

  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node, 0, sizeof(i16)));
    TFTRIM_TRY(node.Allocate(bias, layer.channels));
    return scaling.Prepare(node, Factors::Of<i16>(node, Depthwise::kChannelAxis),
                           node.params<TfLiteDepthwiseConvParams>().activation);
  }

  // Computes `count` channels of a pixel, from the `first` on.
  void RunChunk(const Row& row, int x, int first, int count) const {
    i64 sums[kChunk];
    memcpy(sums, row.bias + first, count * sizeof(i64));
    for (int y = 0; y < row.filter_rows; ++y) {
      for (int tap = 0; tap < row.taps; ++tap) {
        const int position = layer.x.Position(x, tap);
        if (!layer.x.Contains(position)) continue;
        const i16* input = row.input + y * row.input_row_step + position * row.channels + first;
        const i8* weights = row.weights + (y * row.taps + tap) * row.channels + first;
        ForEachIndex(count, [&](ptrdiff_t c) { sums[c] += input[c] * weights[c]; });
      }
    }
    scaling.Apply(sums, first, count, row.output + x * row.channels + first);
  }

  Status Invoke(Node& node) {
    for (int c = 0; c < layer.channels; ++c) bias[c] = IntegerBiasAt(node.optional_input(2), c);
    layer.ForEachRow<i16>(node, node.input(1).as<i8>(), bias, [&](const Row& row, int) {
      for (int x = 0; x < row.output_width; ++x) {
        for (int left = row.channels; left > 0; left -= kChunk) {
          RunChunk(row, x, row.channels - left, Min(left, kChunk));
        }
      }
    });
    return kTfLiteOk;
  }

  Depthwise layer;
  FixedScaling<i16> scaling;
  i64* bias;
};

}  // namespace

TFTRIM_MODULE(kernels_depthwise_conv_2d_int16) {
  TFTRIM_KERNEL(DEPTHWISE_CONV_2D, 7, "T, i8, i64? -> T", (i16), Int16Depthwise);
}

}  // namespace tftrim
