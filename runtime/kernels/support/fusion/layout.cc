#include "kernels/support/fusion/layout.h"

#include "kernels/support/fusion/matching.h"
#include "kernels/support/movement/indices.h"

namespace tftrim {

Layout Layout::Contiguous(int count) {
  Layout layout{};
  layout.Append({count, 1});
  return layout;
}

bool Layout::Append(Axis axis) {
  if (axis.size == 1) return true;
  if (rank_ > 0 && axes_[rank_ - 1].step == int64_t{axis.size} * axis.step) {
    axis.size *= axes_[--rank_].size;
  }
  if (rank_ == kMostAxes) return false;
  axes_[rank_++] = axis;
  return true;
}

bool Layout::AppendPart(const Layout& from, int inner, int size) {
  int above = 1;
  for (int i = 0; i < from.rank_; ++i) above *= from.axes_[i].size;
  for (int i = 0; i < from.rank_; ++i) {
    // This axis counts from `below` to `above`, and the part from `inner` to `inner * size`.
    const int below = above / from.axes_[i].size;
    const int low = Max(below, inner), high = Min(above, inner * size);
    if (low < high) {
      if (low % below || high % low || above % high) return false;
      if (!Append({high / low, from.axes_[i].step * (low / below)})) return false;
    }
    above = below;
  }
  return true;
}

bool Layout::Transpose(const Shape& shape, const int* permutation) {
  const Layout from = *this;
  rank_ = 0;
  for (int i = 0; i < shape.rank; ++i) {
    const int axis = permutation[i];
    if (!AppendPart(from, shape.Product(axis + 1, shape.rank), shape[axis])) return false;
  }
  return true;
}

bool Layout::Broadcast(const Shape& shape, const Shape& to) {
  const Layout from = *this;
  rank_ = 0;
  for (int i = 0, axis = shape.rank - to.rank; i < to.rank; ++i, ++axis) {
    const int size = axis < 0 ? 1 : shape[axis];
    if (!Append({to[i] / size, 0})) return false;
    if (axis >= 0 && !AppendPart(from, shape.Product(axis + 1, shape.rank), size)) return false;
  }
  return true;
}

bool Layout::Slice(const Shape& shape, const int* begins, const Shape& to) {
  const Layout from = *this;
  rank_ = 0;
  for (int axis = 0; axis < shape.rank; ++axis) {
    ptrdiff_t step;
    if (!from.StepOf(shape.Product(axis + 1, shape.rank), shape[axis], step)) return false;
    start_ += begins[axis] * step;
    if (!Append({to[axis], static_cast<int>(step)})) return false;
  }
  return true;
}

ptrdiff_t Layout::OffsetOf(int index) const {
  ptrdiff_t offset = start_;
  for (int i = rank_; i-- > 1; index /= axes_[i].size) {
    offset += index % axes_[i].size * axes_[i].step;
  }
  return rank_ ? offset + index * axes_[0].step : offset;
}

int Layout::period() const {
  int count = 1;
  for (int i = rank_ > 0 && axes_[0].step == 0; i < rank_; ++i) count *= axes_[i].size;
  return count;
}

bool Layout::StepOf(int inner, int size, ptrdiff_t& step) const {
  Layout part{};
  const bool is_even = part.AppendPart(*this, inner, size) && part.rank_ <= 1;
  step = part.rank_ ? part.axes_[0].step : 1;
  return is_even;
}

namespace {

void ReadPermutation(const Node& transpose, int* permutation) {
  const int rank = transpose.input(0).rank();
  for (int i = 0; i < rank; ++i) permutation[i] = (IndexAt(transpose.input(1), i) + rank) % rank;
}

// Which input of the node it only moves or scales, or -1.
int MovedInput(const Node& node, bool takes_scales) {
  if (IsBareArithmetic(node, kTfLiteBuiltinMul) || IsBareArithmetic(node, kTfLiteBuiltinDiv)) {
    if (takes_scales && IsConstantScalar(node.input(1))) return 0;
    return takes_scales && OpOf(node) == kTfLiteBuiltinMul && IsConstantScalar(node.input(0)) ? 1
                                                                                              : -1;
  }
  switch (OpOf(node)) {
    case kTfLiteBuiltinConcatenation:
      // Exporters repeat a mask this way.
      for (const int input : Elements(node.inputs)) {
        if (input != InputOf(node, 0)) return -1;
      }
      return node.params<TfLiteConcatenationParams>().activation == kTfLiteActNone ? 0 : -1;
    case kTfLiteBuiltinBroadcastTo:
    case kTfLiteBuiltinSlice:
    case kTfLiteBuiltinTile:
    case kTfLiteBuiltinTranspose:
      return 0;
    default:
      return IsReshape(node) ? 0 : -1;
  }
}

bool Apply(const Node& node, Source& source) {
  const Shape from = node.input(0).shape(), to = node.output(0).shape();
  int values[kMaxRank];
  switch (OpOf(node)) {
    case kTfLiteBuiltinMul:
      source.scale *= *node.input(IsConstantScalar(node.input(1))).as<float>();
      return true;
    case kTfLiteBuiltinDiv:
      source.scale /= *node.input(1).as<float>();
      return true;
    case kTfLiteBuiltinTranspose:
      ReadPermutation(node, values);
      return source.layout.Transpose(from, values);
    case kTfLiteBuiltinSlice:
      for (int axis = 0; axis < from.rank; ++axis) values[axis] = IndexAt(node.input(1), axis);
      return source.layout.Slice(from, values, to);
    default:
      return IsReshape(node) || source.layout.Broadcast(from, to);
  }
}

}  // namespace

Source SourceOf(const Subgraph& graph, int tensor, int even_axes, bool takes_scales) {
  const Tensor& wanted = graph.tensor(tensor);
  const Node* chain[kLongestChain];
  Source best{tensor, Layout::Contiguous(wanted.count()), 1};
  for (int length = 0; length < kLongestChain; ++length) {
    const Node* writer = chain[length] = PlainWriter(graph, tensor);
    const int input = writer ? MovedInput(*writer, takes_scales) : -1;
    if (input < 0) break;
    tensor = InputOf(*writer, input);
    Source source{tensor, Layout::Contiguous(graph.tensor(tensor).count()), 1};
    bool fits = true;
    for (int i = length; fits && i >= 0; --i) fits = Apply(*chain[i], source);
    ptrdiff_t step;
    fits = fits && source.layout.StepOf(1, wanted.last_dim(), step);
    if (even_axes == 1) {
      fits = fits && step == 1;
    } else {
      fits = fits && source.layout.StepOf(wanted.last_dim(), wanted.dim(wanted.rank() - 2), step);
    }
    if (fits) best = source;
  }
  return best;
}

NodeState& DestinationOf(NodeState& node, Layout& layout) {
  const Tensor& result = node.output(0);
  NodeState *chain[kLongestChain], *last = &node, *best = &node;
  layout = Layout::Contiguous(result.count());
  for (int length = 0; length < kLongestChain; ++length) {
    last = chain[length] = FusableReader(*last);
    if (!last || !(IsReshape(*last) || OpOf(*last) == kTfLiteBuiltinTranspose)) break;
    Layout undone = Layout::Contiguous(result.count());
    bool fits = true;
    for (int i = length; fits && i >= 0; --i) {
      if (IsReshape(*chain[i])) continue;
      int forward[kMaxRank], backward[kMaxRank];
      ReadPermutation(*chain[i], forward);
      for (int axis = 0; axis < chain[i]->input(0).rank(); ++axis) backward[forward[axis]] = axis;
      fits = undone.Transpose(chain[i]->output(0).shape(), backward);
    }
    ptrdiff_t step;
    if (!fits || !undone.StepOf(1, result.last_dim(), step) || step != 1) break;
    best = last;
    layout = undone;
  }
  return *best;
}

}  // namespace tftrim
