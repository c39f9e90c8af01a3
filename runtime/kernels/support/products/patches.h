// The left-hand matrix of a product, described where it lies instead of copied out. For a
// convolution each row is the patch of input under the filter: a few runs of memory.
#pragma once

#include "core/node.h"
#include "kernels/support/products/weight_cache.h"
#include "ukernels/gemm.h"

namespace tftrim {

// Distances are in elements.
struct Patches {
  // A plain matrix, whose rows are `stride` apart.
  static Patches OfMatrix(int rows, int depth, int stride) {
    return {rows, rows, 1, static_cast<size_t>(stride), 0, 0, 1, 1, 1, 0, 0, 0, depth};
  }

  // Rows run through images of this size.
  int count;
  int width;
  int height;
  size_t x_step;
  size_t y_step;
  size_t image_step;
  // Each row is a grid of segments, of `depth` elements each.
  int segment_layers;
  int segment_rows;
  int segment_columns;
  size_t segment_z_step;
  size_t segment_y_step;
  size_t segment_x_step;
  int depth;

  int segments() const { return segment_layers * segment_rows * segment_columns; }
  size_t StartOf(int line, int x) const {
    return line / height * image_step + line % height * y_step + x * x_step;
  }
};

// Weights for one or more products. The weight for `column` and element `k` of a row, with its
// segments end to end, is at `matrix * matrix_step + column * column_step + k * depth_step`.
struct WeightMatrices {
  // Stored as filters are: a column after a column, and a matrix after a matrix.
  static WeightMatrices ByColumn(const Tensor& values, const Tensor* bias, int matrices,
                                 int columns, int depth) {
    return {&values, bias, matrices, columns, columns * depth, depth, 1};
  }

  const Tensor* values;
  const Tensor* bias;  // null, or one element for each column of each matrix
  int matrices;
  int columns;
  int matrix_step;
  int column_step;
  int depth_step;

  bool is_constant() const { return values->is_constant() && (!bias || bias->is_constant()); }
};

// Rows are multiplied this many at a time, at most.
inline constexpr int kBlockRows = 4 * kGemmRowMultiple;

// The memory that Patches describe: all there already, or made for one block of rows at a time.
class RowSource {
 public:
  RowSource(const void* elements) : context_(elements), bring_(nullptr) {}

  // `bring(first, last, thread)` makes the rows that start from element `first` to element `last`,
  // and returns where the first lies.
  template <class Bring>
  static RowSource MadeBy(const Bring& bring) {
    RowSource source(&bring);
    source.bring_ = [](const void* erased, size_t first, size_t last, int thread) -> const void* {
      return (*static_cast<const Bring*>(erased))(first, last, thread);
    };
    return source;
  }

 private:
  friend class PanelProduct;

  const void* context_;
  const void* (*bring_)(const void* context, size_t first, size_t last, int thread);
};

// What the float and integer products share: the memory of the packed weights, and the outer loops.
class PanelProduct {
 protected:
  // `packed_bytes` is for one step of one column. Constant weights keep their memory for good, and
  // share it with nodes that give the same `key`, whose sizes from kOwnSize on are the caller's.
  static constexpr int kOwnSize = 6;
  Status Reserve(Node& node, const Patches& patches, const WeightMatrices& weights,
                 const PanelShape& panel, int packed_bytes, PackingKey key);

  // Calls `pack(matrix, first_column)` for each panel, unless they are packed already.
  template <class Pack>
  void PackPanels(const Pack& pack) {
    if (is_packed_) return;
    if (!weights_.is_constant()) packed_ = node_->scratch<uint8_t>(changing_at_);
    for (int matrix = 0; matrix < weights_.matrices; ++matrix) {
      for (int column = 0; column < weights_.columns; column += panel_.columns)
        pack(matrix, column);
    }
    is_packed_ = weights_.is_constant();
    if (is_packed_) ReleaseOriginal(*node_, *weights_.values);
  }

  // The panel that begins at a column.
  uint8_t* PanelAt(int matrix, int column) const {
    return packed_ + (static_cast<size_t>(matrix) * padded_columns_ + column) * column_bytes_;
  }
  // Scratch memory is not zeroed, and a panel's padding must be.
  void ClearPanel(int matrix, int column) const {
    if (!weights_.is_constant())
      memset(PanelAt(matrix, column), 0, PanelWidth(column) * column_bytes_);
  }
  int PanelWidth(int column) const { return Min(padded_columns_ - column, panel_.columns); }

  // Calls `function(block, first_row, first_column, thread)` for each block and panel.
  template <class Function>
  void ForEachBlock(const Node& node, RowSource input, int matrix, const Function& function) const {
    RunBlocks(node, input, matrix, &function,
              [](const void* erased, const GemmBlock& block, int row, int column, int thread) {
                (*static_cast<const Function*>(erased))(block, row, column, thread);
              });
  }

  Patches patches_;
  WeightMatrices weights_;
  PanelShape panel_;
  int steps_;  // in a segment
  int padded_columns_;
  bool is_packed_;

 private:
  using BlockFunction = void (*)(const void*, const GemmBlock&, int row, int column, int thread);
  void RunBlocks(const Node& node, RowSource input, int matrix, const void* context,
                 BlockFunction function) const;
  void LocateRows(RowSource input, int first, int count, int thread, const uint8_t** rows) const;

  uint8_t* packed_;
  size_t column_bytes_;
  size_t* segment_offsets_;
  const Node* node_;
  size_t changing_at_;  // in its scratch memory
};

}  // namespace tftrim
