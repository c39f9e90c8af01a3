// A row of a depthwise convolution, a few pixels at a time, for any kind of multiply-add.
//
// An `Arithmetic` object gives: `Row`; `kLanes`, `kPixels` and `kHasMasks`; `LoadBias`, `LoadInput`
// and `LoadWeights`, which take a count of lanes; `Repeat(input)`; `MultiplyAdd(sum, weights,
// input)`; and `Finish(channel, use)`, which calls `use(store)` with a `store(to, sum, lanes)`.
#pragma once

#include "ukernels/depthwise.h"
#include "ukernels/generic/vector.h"

namespace tftrim {

// With kTaps above 1, each input column is loaded once for all the taps and pixels that use it.
// With kTaps of 1, the row's own taps, stride and dilation apply, whatever they are.
template <class Arithmetic, int kTaps, int kStride, bool kOneInput = false>
struct DepthwiseTiles {
  using Row = typename Arithmetic::Row;
  using Sum = typename Arithmetic::Sum;
  static constexpr int kLanes = Arithmetic::kLanes;
  static constexpr int kPixels = Arithmetic::kPixels;
  static constexpr int kColumns = (kPixels - 1) * kStride + kTaps;

  // Adds kTaps taps of one filter row. `x` is the first pixel's first input column.
  template <bool kAtEdge, class Element, class Weight>
  TFTRIM_INLINE static void AddTaps(const Arithmetic& math, const Row& row, const Element* input,
                                    const Weight* weights, ptrdiff_t x, int lanes, Sum* sums) {
    const ptrdiff_t channels = kOneInput ? 1 : row.channels, step = kTaps > 1 ? 1 : row.stride;
    decltype(math.LoadWeights(weights, lanes)) taps[kTaps];
    TFTRIM_UNROLLED
    for (int t = 0; t < kTaps; ++t) {
      taps[t] = math.LoadWeights(weights + t * row.channels, lanes);
    }
    // An address, not a pointer, because it may lie in the padding.
    uintptr_t address = reinterpret_cast<uintptr_t>(input) + x * channels * sizeof(Element);
    TFTRIM_UNROLLED
    for (int column = 0; column < kColumns; ++column) {
      if (!kAtEdge || static_cast<size_t>(x) < static_cast<size_t>(row.input_width)) {
        const auto* pixel_input = reinterpret_cast<const Element*>(address);
        const auto value =
            kOneInput ? math.Repeat(*pixel_input) : math.LoadInput(pixel_input, lanes);
        TFTRIM_UNROLLED
        for (int t = 0; t < kTaps; ++t) {
          const int pixel = (column - t) / kStride;
          if (column >= t && (column - t) % kStride == 0 && pixel < kPixels) {
            sums[pixel] = math.MultiplyAdd(sums[pixel], taps[t], value);
          }
        }
      }
      x += step;
      address += step * channels * sizeof(Element);
      // Keeps one running address; the compiler would hold one a column, and spill them.
      asm("" : "+r"(address));
      if constexpr (kAtEdge) asm("" : "+r"(x));
    }
  }

  template <bool kAtEdge>
  TFTRIM_INLINE static void AddRows(const Arithmetic& math, const Row& row, ptrdiff_t x,
                                    int channel, int lanes, Sum* sums) {
    auto input = row.input + (kOneInput ? 0 : channel);
    auto weights = row.weights + channel;
    TFTRIM_ROLLED
    for (int y = 0; y < row.filter_rows; ++y, input += row.input_row_step) {
      TFTRIM_ROLLED
      for (int tap = 0; tap < (kTaps > 1 ? 1 : row.taps); ++tap) {
        AddTaps<kAtEdge>(math, row, input, weights, x + tap * row.dilation, lanes, sums);
        weights += kTaps * row.channels;
      }
    }
  }

  [[gnu::noinline]] static void Run(const Row& given, const Arithmetic& given_math) {
    const Row row = given;
    const Arithmetic math = given_math;
    const int64_t span = int64_t{kPixels - 1} * row.stride + (row.taps - 1) * row.dilation + 1;
    TFTRIM_ROLLED
    for (int first = 0; first < row.output_width; first += kPixels) {
      const ptrdiff_t x = first * row.stride - row.padding;
      const bool at_edge = x < 0 || x + span > row.input_width;
      const int pixels = row.output_width - first;
      TFTRIM_ROLLED
      for (int next = 0; next < row.channels; next += kLanes) {
        // Without masks, the last vector overlaps the one before it.
        const int channel = Arithmetic::kHasMasks ? next : Min(next, row.channels - kLanes);
        const int lanes = Arithmetic::kHasMasks ? Min(row.channels - next, kLanes) : kLanes;
        Sum sums[kPixels];
        TFTRIM_UNROLLED
        for (Sum& sum : sums) sum = math.LoadBias(row.bias + channel, lanes);
        if (at_edge) {
          AddRows<true>(math, row, x, channel, lanes, sums);
        } else {
          AddRows<false>(math, row, x, channel, lanes, sums);
        }
        math.Finish(channel, [&](auto store) TFTRIM_INLINED {
          auto output = row.output + first * row.channels + channel;
          TFTRIM_UNROLLED
          for (int p = 0; p < kPixels; ++p, output += row.channels) {
            if (p == 0 || p < pixels) store(output, sums[p], lanes);
          }
        });
      }
    }
  }
};

template <class Arithmetic, class Params>
void RunDepthwiseRow(const typename Arithmetic::Row& row, const Params& params) {
  const Arithmetic math{params};
  if (row.input_channels != row.channels)
    return DepthwiseTiles<Arithmetic, 1, 1, true>::Run(row, math);
  if (row.dilation == 1) {
    if (row.taps == 3 && row.stride == 1) return DepthwiseTiles<Arithmetic, 3, 1>::Run(row, math);
    if (row.taps == 3 && row.stride == 2) return DepthwiseTiles<Arithmetic, 3, 2>::Run(row, math);
    if (row.taps == 5 && row.stride == 1) return DepthwiseTiles<Arithmetic, 5, 1>::Run(row, math);
  }
  DepthwiseTiles<Arithmetic, 1, 1>::Run(row, math);
}

template <class Set, class Arithmetic>
Set DepthwiseSet() {
  return {Arithmetic::kHasMasks ? 1 : Arithmetic::kLanes,
          RunDepthwiseRow<Arithmetic, typename Set::Params>};
}

}  // namespace tftrim
