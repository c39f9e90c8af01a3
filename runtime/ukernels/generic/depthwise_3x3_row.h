// A `Quad` class gives: `Bytes` and `I32`, vectors of one size; `kHasMasks`; `LoadBytes` and
// `StoreBytes`, which take a count; `Interleave(a, b, c, quarters)`; `Dot(sum, inputs, weights)`;
// and `WithScalers(block, params, use)`, which calls `use(finish)`, where `finish(sums)` gives
// the bytes for four quarters' sums.
#pragma once

#include "ukernels/generic/vector.h"
#include "ukernels/i8_depthwise_3x3.h"

namespace tftrim {

template <class Quad>
struct Depthwise3x3Row {
  using Set = I8Depthwise3x3;
  using Bytes = typename Quad::Bytes;
  using I32 = typename Quad::I32;
  static constexpr int kBlock = sizeof(Bytes);

  // Slides along the row. Each input column is interleaved once, and added to every pixel that is
  // under way: `current` lacks only its last tap, and `next` all but its first.
  template <int kStride, class Finish>
  TFTRIM_INLINE static void Slide(const Set::Row& row, const Set::Params& params,
                                  const int32_t* block, int channel, int count, Finish finish) {
    const auto part = [=](int index, int quarter) TFTRIM_INLINED {
      return Load<I32>(block + index * kBlock + quarter * kBlock / 4);
    };
    const size_t channels = row.channels, row_bytes = row.input_width * channels;
    // Left of the row it wraps around, so one comparison finds both margins.
    size_t at = channel - row.padding * channels;
    I32 column[4], current[4], next[4];
    const auto read_column = [&]() TFTRIM_INLINED {
      if (__builtin_expect(at < row_bytes, true)) {
        const auto input = [&](int y) TFTRIM_INLINED {
          return Quad::LoadBytes(row.inputs[y] + at, count) ^ params.flip;
        };
        Quad::Interleave(input(0), input(1), input(2), column);
      } else {
        TFTRIM_UNROLLED
        for (I32& quarter : column)
          quarter = BitsAs<I32>(Bytes(params.input_zero_point) ^ params.flip);
      }
      at += channels;
    };
    // to = from + this column under a tap; with no `from`, the sums start here.
    const auto add_tap = [&](I32* to, const I32* from, int tap) TFTRIM_INLINED {
      TFTRIM_UNROLLED
      for (int q = 0; q < 4; ++q) {
        to[q] =
            Quad::Dot(from ? from[q] : part(Set::kBias, q), column[q], part(Set::kTaps + tap, q));
      }
    };

    read_column();
    add_tap(next, nullptr, 0);
    if constexpr (kStride == 1) {
      read_column();
      add_tap(current, next, 1);
      add_tap(next, nullptr, 0);
    }
    uint8_t* output = row.output + channel;
    TFTRIM_ROLLED
    for (int left = row.output_width; left > 0; --left, output += channels) {
      if constexpr (kStride == 2) {
        read_column();
        add_tap(current, next, 1);
      }
      read_column();
      add_tap(current, current, 2);
      Quad::StoreBytes(output, finish(current), count);
      if (kStride == 1) add_tap(current, next, 1);
      add_tap(next, nullptr, 0);
    }
  }

  static void Run(const Set::Row& given, const Set::Params& given_params) {
    const Set::Row row = given;
    const Set::Params params = given_params;
    const int32_t* block = row.blocks;
    TFTRIM_ROLLED
    for (int next = 0; next < row.channels; next += kBlock, block += Set::kParts * kBlock) {
      const int channel = Quad::kHasMasks ? next : Min(next, row.channels - kBlock);
      const int count = Min(row.channels - channel, kBlock);
      Quad::WithScalers(block, params, [&](auto finish) TFTRIM_INLINED {
        if (row.stride == 1) return Slide<1>(row, params, block, channel, count, finish);
        Slide<2>(row, params, block, channel, count, finish);
      });
    }
  }
};

}  // namespace tftrim
