// The commonest depthwise layer on four-way dot products: one sums a channel's three filter rows.
#pragma once

#include "ukernels/dispatch.h"
#include "ukernels/requantization.h"

namespace tftrim {

struct I8Depthwise3x3 {
  static constexpr Job kJob = Job::kIntegerDepthwise3x3;

  // Channels are packed in blocks. Each of these is a vector of 32-bit lanes for each quarter of a
  // block, in the order that interleaving bytes gives: see PositionOf.
  enum Part { kBias, kSignificands, kExponents, kTaps, kParts = kTaps + 3 };

  struct Row {
    const uint8_t* inputs[3];  // a row in the padding points at zero points
    const int32_t* blocks;
    uint8_t* output;
    int channels;
    int input_width;
    int output_width;
    int stride;  // 1 or 2
    int padding;
  };

  struct Params {
    uint8_t flip;  // an exclusive or with this gives inputs the sign that the dot product takes
    uint8_t input_zero_point;  // before that
    bool output_is_unsigned;
    Requantization output;  // its arrays are not read
  };

  // Where a block's channel lies in a part.
  int PositionOf(int channel) const {
    return channel % 16 / 4 * (block_channels / 4) + channel / 16 * 4 + channel % 4;
  }
  // Without masks, the last block overlaps the one before it.
  int FirstChannel(int block, int channels) const {
    return has_masks ? block * block_channels
                     : Min(block * block_channels, channels - block_channels);
  }

  int block_channels;
  int min_channels;
  bool has_masks;
  bool inputs_are_unsigned;
  // Null on a baseline processor.
  void (*run)(const Row& row, const Params& params);
};

}  // namespace tftrim
