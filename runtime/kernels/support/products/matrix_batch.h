// The geometry of BATCH_MATMUL.
#pragma once

#include "kernels/support/products/patches.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

struct MatrixBatch {
  // One product of the batch.
  struct Pair {
    int first_row;  // among those of all the left matrices
    int matrix;     // on the right
    int output;     // where its result begins
  };

  // Reads the shapes of the inputs and the options of the node, and sizes its output.
  Status Prepare(Node& node);

  Patches patches() const { return Patches::OfMatrix(rows, depth, depth); }
  WeightMatrices MatricesOf(const Tensor& right) const;
  Pair PairAt(int index) const;

  // The left input as rows of `depth` elements; a copy in scratch memory if it is stored
  // transposed.
  template <class T>
  const T* LeftRows(const Node& node) const {
    const Tensor& left = node.input(0);
    if (!node.params<TfLiteBatchMatMulParams>().adj_x) return left.as<T>();
    Transpose(left, node.scratch<T>(transposed_left));
    return node.scratch<T>(transposed_left);
  }

  // Swaps the last two axes.
  template <class T>
  static void Transpose(const Tensor& from, T* to) {
    const int width = from.last_dim(), height = from.dim(from.rank() - 2);
    for (const T *matrix = from.as<T>(), *end = matrix + from.count(); matrix < end;
         matrix += width * height) {
      for (int x = 0; x < width; ++x) {
        for (int y = 0; y < height; ++y) *to++ = matrix[y * width + x];
      }
    }
  }

  // With one matrix on the right, all those on the left count as one.
  int pairs;
  int rows;
  int depth;
  int columns;
  int left_rows;    // in all the left matrices
  int column_axis;  // of the right input
  // The batch dimensions, at one rank.
  Shape left_batch;
  Shape right_batch;
  size_t transposed_left;
};

}  // namespace tftrim
