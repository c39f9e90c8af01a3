// The geometry and outer loops of a depthwise convolution.
#pragma once

#include "kernels/support/windows/window.h"
#include "ukernels/depthwise.h"

namespace tftrim {

// The microkernels take one input channel or as many as outputs, and some need a vector's worth.
// Other layers are first spread out to that shape, in scratch memory.
struct Depthwise {
  // Reads the shapes of inputs 0 to 2 and the options of the node, and sizes its output.
  // With a `min_channels` of 0 there is no microkernel, and inputs always match outputs.
  Status Prepare(Node& node, int min_channels, int element_bytes);

  int taps() const { return y.taps * x.taps; }
  bool is_spread() const { return input_lanes != input_channels; }

  // Calls `run(row, batch)` for each row of the output. Weights and bias have `lanes` channels.
  template <class Element, class Weight, class Sum, class Run>
  void ForEachRow(const Node& node, const Weight* weights, const Sum* bias, const Run& run) const {
    const Element* input = source->as<Element>();
    Element* output = node.output(0).as<Element>();
    if (is_spread()) input = Spread(node, input);
    Element* results = lanes == channels ? output : node.scratch<Element>(wide_output);
    ForEachRowOf(node, input, results, weights, bias, run);
    if (results == output) return;
    for (int pixel = 0; pixel < batches * y.output * x.output; ++pixel) {
      for (int c = 0; c < channels; ++c) *output++ = results[pixel * lanes + c];
    }
  }

  // The same on an input and results that have the channels which the microkernels see.
  template <class Element, class Weight, class Sum, class Run>
  void ForEachRowOf(const Node& node, const Element* input, Element* results, const Weight* weights,
                    const Sum* bias, const Run& run) const {
    const size_t input_row = static_cast<size_t>(x.input) * input_lanes;
    node.ParallelFor(batches * y.output, [&](int begin, int end, int) {
      DepthwiseRow<Element, Weight, Sum> row{input,      y.dilation * input_row,
                                             weights,    bias,
                                             results,    0,
                                             lanes,      input_lanes,
                                             x.input,    x.output,
                                             x.taps,     x.stride,
                                             x.dilation, x.padding};
      for (int line = begin; line < end; ++line) {
        const int batch = line / y.output, out_y = line % y.output;
        int first = 0, last = y.taps;
        while (first < last && !y.Contains(y.Position(out_y, first))) ++first;
        while (first < last && !y.Contains(y.Position(out_y, last - 1))) --last;
        const int in_y = first < last ? y.Position(out_y, first) : 0;
        row.input = input + (batch * y.input + in_y) * input_row;
        row.weights = weights + first * x.taps * lanes;
        row.filter_rows = last - first;
        row.output = results + static_cast<size_t>(line) * x.output * lanes;
        run(row, batch);
      }
    });
  }

  template <class Element>
  const Element* Spread(const Node& node, const Element* input) const {
    Element* spread = node.scratch<Element>(wide_input);
    const int multiplier = channels / input_channels;
    for (int pixel = 0; pixel < batches * y.input * x.input; ++pixel) {
      for (int c = 0; c < input_channels; ++c, ++input) {
        for (int copy = 0; copy < multiplier; ++copy) *spread++ = *input;
      }
      for (int c = channels; c < lanes; ++c) *spread++ = 0;
    }
    return node.scratch<Element>(wide_input);
  }

  // Copies rows of `channels` values to rows of `lanes`, less `zero_point`.
  template <class Values, class To>
  void Widen(const Values& from, int rows, To* to, int zero_point = 0) const {
    for (int row = 0, at = 0; row < rows; ++row, to += lanes) {
      for (int c = 0; c < channels; ++c) to[c] = from[at++] - zero_point;
    }
  }

  static constexpr int kChannelAxis = 3;

  const Tensor* source;  // read this, not input 0: a PAD may have been absorbed
  int batches;
  int input_channels;
  int channels;
  // The channels that the microkernels see.
  int lanes;
  int input_lanes;
  WindowAxis y;
  WindowAxis x;
  size_t wide_input;
  size_t wide_output;
};

}  // namespace tftrim
