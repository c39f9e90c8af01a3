#include "kernels/support/windows/depthwise_3x3.h"

namespace tftrim {

using Set = I8Depthwise3x3;

// The microkernel counts the padding in bytes, which must not wrap all the way around.
constexpr int kMostPadding = 2;

Status Depthwise3x3::Prepare(Node& node, const Depthwise& layer,
                             const I8Depthwise::Params& params) {
  *this = {};
  microkernels_ = ChooseMicrokernels<Set>(node.cpu_features());
  const bool suits = layer.x.padding <= kMostPadding && microkernels_.run && layer.y.taps == 3 &&
                     layer.x.taps == 3 && layer.x.stride <= 2 && layer.x.dilation == 1 &&
                     layer.input_lanes == layer.channels &&
                     layer.channels >= microkernels_.min_channels;
  if (!suits) return kTfLiteOk;
  params_ = {static_cast<uint8_t>(params.flip ^ 0x80 * microkernels_.inputs_are_unsigned),
             static_cast<uint8_t>(params.input_zero_point ^ params.flip), params.flip != 0,
             params.output};
  const size_t row_bytes = SizeProduct(layer.x.input, layer.channels);
  TFTRIM_TRY(node.Allocate(zero_points_, row_bytes));
  memset(zero_points_, params_.input_zero_point, row_bytes);
  const size_t channels = RoundUp<size_t>(layer.channels, microkernels_.block_channels);
  return node.Allocate(blocks_, SizeProduct(channels, Set::kParts));
}

void Depthwise3x3::Pack(const Depthwise& layer, const int16_t* weights, const int32_t* bias) {
  is_active_ = blocks_ != nullptr;
  const int size = microkernels_.block_channels, channels = layer.channels;
  const uint8_t zero_bits = params_.input_zero_point ^ params_.flip;
  const int32_t zero_point =
      microkernels_.inputs_are_unsigned ? zero_bits : static_cast<int8_t>(zero_bits);
  for (int block = 0; is_active_ && block * size < channels; ++block) {
    const int first = microkernels_.FirstChannel(block, channels);
    for (int channel = first; channel < Min(first + size, channels); ++channel) {
      int32_t* lane =
          blocks_ + block * size * Set::kParts + microkernels_.PositionOf(channel - first);
      int32_t total = 0;
      for (int tap = 0; tap < 9; ++tap) {
        const int16_t weight = weights[tap * channels + channel];
        is_active_ &= weight == static_cast<int8_t>(weight);
        reinterpret_cast<int8_t*>(lane + (Set::kTaps + tap % 3) * size)[tap / 3] = weight;
        total += weight;
      }
      lane[Set::kBias * size] = bias[channel] - total * zero_point;
      lane[Set::kSignificands * size] = params_.output.significands[channel];
      lane[Set::kExponents * size] = params_.output.exponents[channel];
    }
  }
}

void Depthwise3x3::Run(const I8Depthwise::Row& row, int first_filter_row) const {
  Set::Row wide{{zero_points_, zero_points_, zero_points_},
                blocks_,
                row.output,
                row.channels,
                row.input_width,
                row.output_width,
                row.stride,
                row.padding};
  for (int y = 0; y < row.filter_rows; ++y)
    wide.inputs[first_filter_row + y] = row.input + y * row.input_row_step;
  microkernels_.run(wide, params_);
}

}  // namespace tftrim
