// The geometry of a transposed convolution in 2 or 3 dimensions. One matrix product gives each
// input pixel's share of the output under every tap, and the shares are then added up where they
// land.
#pragma once

#include "kernels/support/loops/combiners.h"
#include "kernels/support/products/patches.h"
#include "kernels/support/windows/window.h"

namespace tftrim {

struct TransposedConvolution {
  struct Options {
    TfLitePadding padding;
    int strides[3];  // z, y, x
    int dilations[3];
  };

  // For a TRANSPOSE_CONV node.
  Status Prepare(Node& node, int sum_bytes) { return Prepare(node, node.input(1), sum_bytes); }
  Status Prepare(Node& node, const Tensor& filter, int sum_bytes);

  // The filter is [outputs, y, x, channels] or [z, y, x, outputs, channels]. Sizes the output, and
  // asks for the memory of the shares.
  Status Plan(Node& node, const Tensor& input, const Tensor& filter, const Tensor* bias,
              const Shape& output, const Options& options, int sum_bytes);

  // The shape that a node's first input holds.
  static Shape RequestedShape(const Node& node);

  Patches patches() const { return Patches::OfMatrix(pixels, channels, channels); }
  WeightMatrices matrices() const {
    return WeightMatrices::ByColumn(weights, nullptr, 1, columns, channels);
  }

  // Call once in each invoke, before the product packs its weights.
  void RefreshWeights();

  // Where the product goes, as `pixels` rows of `columns`.
  template <class Sum>
  Sum* shares(const Node& node) const {
    return node.scratch<Sum>(shares_at);
  }

  int line_length() const { return x.input * outputs; }

  // Calls `finish(sums, at)` for each line of the output, where `at` is its first element's index.
  // The sums begin at `bias_at(channel)`, and are readable for kSlack elements past the line's end.
  template <class Sum, class BiasAt, class Finish>
  void AddUp(const Node& node, const BiasAt& bias_at, const Finish& finish) const {
    const int length = line_length();
    Sum* start = node.scratch<Sum>(lines_at);
    for (int i = 0; i < length; ++i) start[i] = i < outputs ? bias_at(i) : start[i - outputs];
    node.ParallelFor(batches * z.input * y.input, [&](int begin, int end, int thread) {
      Sum* sums = start + (thread + 1) * (size_t{kSlack} + length);
      for (int line = begin; line < end; ++line) {
        memcpy(sums, start, length * sizeof(Sum));
        const int plane = line / y.input;
        for (int tap_z = 0; tap_z < z.taps; ++tap_z) {
          const int from_z = SourceOf(z, plane % z.input, tap_z);
          // Without dilation, only every stride-th tap can land on this line.
          const int tap_step = y.dilation == 1 ? y.stride : 1;
          for (int tap_y = (line % y.input + y.padding) % tap_step; from_z >= 0 && tap_y < y.taps;
               tap_y += tap_step) {
            const int from_y = SourceOf(y, line % y.input, tap_y);
            if (from_y < 0) continue;
            const size_t from_line = (plane / z.input * z.output + from_z) * y.output + from_y;
            const int first_column = (tap_z * y.taps + tap_y) * x.taps * outputs;
            AddLine(shares<Sum>(node) + from_line * x.output * columns + first_column, sums);
          }
        }
        finish(sums, line * length);
      }
    });
  }

  static constexpr int kSlack = 16;

  // The axes are those of the convolution that this one reverses: their input is this one's output.
  WindowAxis z;
  WindowAxis y;
  WindowAxis x;
  int batches;
  int pixels;  // in the input
  int channels;
  int outputs;
  int columns;  // taps times outputs

 private:
  // The input position whose tap lands on an output position, or -1.
  static int SourceOf(const WindowAxis& axis, int position, int tap) {
    const int distance = position + axis.padding - tap * axis.dilation;
    const bool lands = distance >= 0 && distance % axis.stride == 0;
    return lands && distance / axis.stride < axis.output ? distance / axis.stride : -1;
  }

  // Adds the shares of a line of the input, under one row of taps.
  template <class Sum>
  void AddLine(const Sum* from, Sum* sums) const {
    // Neighbouring taps are one run of memory on both sides.
    const int run = x.dilation == 1 ? x.taps : 1;
    const WindowAxis axis = x;
    const int width = outputs, step = columns;
    if (run * width < kLanes) return AddLineByElement(from, sums);
    for (int tap = 0; tap < axis.taps; tap += run) {
      const Sum* pixel = from + tap * width;
      int position = axis.Position(0, tap);
      for (int left = axis.output; left > 0 && position < axis.input; --left) {
        const int first = Max(-position, 0), last = Min(run, axis.input - position);
        if (first < last) {
          const Sum* values = pixel + first * width;
          Sum* totals = sums + (position + first) * width;
          ForEachIndex((last - first) * width, [=](ptrdiff_t i) { totals[i] += values[i]; });
        }
        pixel += step;
        position += axis.stride;
      }
    }
  }

  // For runs shorter than a vector, the pixels make the better inner loop.
  template <class Sum>
  void AddLineByElement(const Sum* from, Sum* sums) const {
    const ptrdiff_t from_step = columns, to_step = ptrdiff_t{x.stride} * outputs;
    for (int tap = 0; tap < x.taps; ++tap) {
      const int start = x.Position(0, tap);
      const int first = DivideRoundingUp(Max(-start, 0), x.stride);
      const int end = Min(DivideRoundingUp(Max(x.input - start, 0), x.stride), x.output);
      for (int channel = 0; channel < outputs; ++channel) {
        const ptrdiff_t from_at = tap * outputs + channel,
                        to_at = ptrdiff_t{start} * outputs + channel;
        for (ptrdiff_t i = first; i < end; ++i)
          sums[to_at + i * to_step] += from[from_at + i * from_step];
      }
    }
  }

  void SortWeightsByTap();

  const Tensor* stored_filter;
  Tensor weights;  // as [taps, outputs, channels]
  size_t shares_at;
  size_t lines_at;
};

}  // namespace tftrim
