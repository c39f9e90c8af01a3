// The geometry of a 2-D convolution, as a matrix product over its padded input.
#pragma once

#include "kernels/support/products/patches.h"
#include "kernels/support/windows/window.h"

namespace tftrim {

struct Convolution {
  // Reads the shapes of inputs 0 and 1 and the options of a CONV_2D node, and sizes its output.
  Status Prepare(Node& node);

  // For the padded input, from a group's first channel on.
  Patches patches() const;
  WeightMatrices MatricesOf(const Tensor& filter, const Tensor* bias) const;

  bool is_padded() const { return padded_height != y.input || padded_width != x.input; }
  size_t padded_row() const { return static_cast<size_t>(padded_width) * channels; }
  size_t padded_count() const { return padded_row() * padded_height * batches; }
  int group_channels() const { return channels / groups; }
  int group_outputs() const { return outputs / groups; }

  // Writes lines of the padded input from `to` on, by `copy(to, from, count)` and
  // `fill(to, count)`, all in elements.
  template <class Copy, class Fill>
  void PadLines(int begin, int end, size_t to, const Copy& copy, const Fill& fill) const {
    const size_t row = x.input * channels, left = x.padding * channels, step = padded_row();
    if (!is_padded()) return copy(to, begin * row, (end - begin) * row);
    for (int line = begin; line < end; ++line, to += step) {
      const int source = line % padded_height - y.padding;
      if (!y.Contains(source)) {
        fill(to, step);
        continue;
      }
      fill(to, left);
      copy(to + left, (line / padded_height * y.input + source) * row, row);
      fill(to + left + row, step - left - row);
    }
  }

  // Writes them all.
  template <class Copy, class Fill>
  void Pad(const Node& node, const Copy& copy, const Fill& fill) const {
    node.ParallelFor(batches * padded_height, [&](int begin, int end, int) {
      PadLines(begin, end, begin * padded_row(), copy, fill);
    });
  }

  const Tensor* source;  // read this, not input 0: a PAD may have been absorbed
  int batches;
  int channels;
  int outputs;
  int groups;
  WindowAxis y;
  WindowAxis x;
  int padded_height;
  int padded_width;
};

}  // namespace tftrim
