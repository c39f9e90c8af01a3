// Where the elements of a tensor lie, if the nodes that only move them are never run.
#pragma once

#include "core/subgraph.h"

namespace tftrim {

// Elements are counted in the tensor's own order. That count splits into these axes, the outermost
// first, which need not be the tensor's: a reshape changes nothing here.
class Layout {
 public:
  static Layout Contiguous(int count);

  // These return false, and spoil the layout, where the result would not be one.
  bool Transpose(const Shape& shape, const int* permutation);
  bool Broadcast(const Shape& from, const Shape& to);
  bool Slice(const Shape& from, const int* begins, const Shape& to);

  ptrdiff_t OffsetOf(int index) const;
  // After so many elements it only repeats itself.
  int period() const;
  // Whether each run of `size` elements that are `inner` apart in the count has one step in memory.
  bool StepOf(int inner, int size, ptrdiff_t& step) const;

 private:
  struct Axis {
    int size;
    int step;
  };
  static constexpr int kMostAxes = 2 * kMaxRank;

  bool Append(Axis axis);
  // Appends the part of `from` that counts `size` times `inner` elements.
  bool AppendPart(const Layout& from, int inner, int size);

  Axis axes_[kMostAxes];
  int rank_;
  int start_;
};

// A tensor's values are those of `tensor`, as laid out, times `scale`.
struct Source {
  int tensor;
  Layout layout;
  float scale;
};

// Looks back through reshapes, transposes, broadcasts and slices, and with `takes_scales` through
// products with a scalar. It goes as far as the last `even_axes` axes of the tensor, 1 or 2, keep
// one step each.
Source SourceOf(const Subgraph& graph, int tensor, int even_axes, bool takes_scales);

// The same forward: gives the last of the nodes that only reshape or transpose a node's result,
// and where in theirs its elements go. Its rows stay contiguous.
NodeState& DestinationOf(NodeState& node, Layout& layout);

}  // namespace tftrim
