#include "kernels/support/movement/sparse.h"

namespace tftrim {
namespace {

// A sparse tensor is a tree. Its first levels run over the axes, in blocks, and the others over the
// insides of a block. A dense level has every child; a compressed one lists those that it has.
class Expansion {
 public:
  Expansion(const Tensor& sparse, void* dense)
      : sparse_(sparse),
        sparsity_(*sparse.sparsity),
        dense_(static_cast<uint8_t*>(dense)),
        element_bytes_(ElementBits(sparse.type) / 8),
        stored_count_(sparse.bytes / element_bytes_) {}

  // Works out each level's size and step. False if the levels do not cover the shape.
  bool Plan() {
    const Span<const int> order = Elements(sparsity_.traversal_order);
    const Span<const int> blocked_axes = Elements(sparsity_.block_map);
    const int rank = sparse_.rank();
    if (order.size != sparsity_.dim_metadata_size || order.size - rank != blocked_axes.size) {
      return false;
    }
    const Shape shape = sparse_.shape();
    Shape left = shape;
    uint32_t seen = 0;
    // From the inside out, each level takes its share of an axis.
    for (int level = order.size - 1; level >= 0; --level) {
      const int dimension = order[level];
      const bool in_block = level >= rank;
      if (!order.has(dimension) || (dimension >= rank) != in_block || seen >> dimension & 1) {
        return false;
      }
      seen |= 1u << dimension;
      const int axis = in_block ? blocked_axes[dimension - rank] : dimension;
      if (axis < 0 || axis >= rank) return false;
      const TfLiteDimensionMetadata& stored = sparsity_.dim_metadata[level];
      const int size =
          in_block || stored.format == kTfLiteDimDense ? stored.dense_size : left[axis];
      if (size <= 0 || (in_block ? left[axis] % size != 0 : left[axis] != size)) return false;
      levels_[level] = {size, shape[axis] / left[axis] * shape.Product(axis + 1, rank)};
      left[axis] /= size;
    }
    return true;
  }

  // Expands the subtree at `position` in its level. False if an index is out of range.
  bool Visit(int level, int64_t position, int offset) const {
    if (level == sparsity_.dim_metadata_size) {
      if (position >= stored_count_) return false;
      memcpy(dense_ + offset * element_bytes_, sparse_.as<uint8_t>() + position * element_bytes_,
             element_bytes_);
      return true;
    }
    const TfLiteDimensionMetadata& stored = sparsity_.dim_metadata[level];
    const auto [size, step] = levels_[level];
    if (stored.format == kTfLiteDimDense) {
      for (int i = 0; i < size; ++i) {
        if (!Visit(level + 1, position * size + i, offset + i * step)) return false;
      }
      return true;
    }
    const Span<const int> segments = Elements(stored.array_segments);
    const Span<const int> indices = Elements(stored.array_indices);
    if (!segments.has(position + 1)) return false;
    const int begin = segments[position], end = segments[position + 1];
    if (begin < 0 || begin > end || end > indices.size) return false;
    for (int child = begin; child < end; ++child) {
      const int i = indices[child];
      if (i < 0 || i >= size || !Visit(level + 1, child, offset + i * step)) return false;
    }
    return true;
  }

 private:
  struct Level {
    int size;
    int step;  // in elements of the dense tensor
  };

  const Tensor& sparse_;
  const TfLiteSparsity& sparsity_;
  uint8_t* const dense_;
  const size_t element_bytes_;
  const int64_t stored_count_;
  Level levels_[2 * kMaxRank];
};

}  // namespace

Status ExpandSparse(const Node& node, const Tensor& sparse, void* dense) {
  if (sparse.count() == 0) return kTfLiteOk;
  Expansion expansion(sparse, dense);
  TFTRIM_REQUIRE(node, expansion.Plan(), "the sparse dimensions of '%s' do not fit its shape",
                 sparse.name);
  TFTRIM_REQUIRE(node, expansion.Visit(0, 0, 0), "a sparse index of '%s' is out of range",
                 sparse.name);
  return kTfLiteOk;
}

}  // namespace tftrim
