#include "kernels/kernel.h"
#include "kernels/support/loops/lanes.h"
#include "kernels/support/products/matrix_batch.h"
#include "kernels/support/quantization/sum_scaling.h"

namespace tftrim {
namespace {

// No microkernel takes two 16-bit operands, so each output row is a sum of scaled right rows.
struct Int16BatchMatMul {
  static constexpr int kChunk = 64;

  Status Prepare(Node& node) {
    TFTRIM_TRY(batch.Prepare(node));
    const Tensor& right = node.input(1);
    TFTRIM_REQUIRE(node, right.params.zero_point == 0, "int16 tensors need the zero point 0");
    if (node.params<TfLiteBatchMatMulParams>().adj_y) {
      transposed_right = node.RequestScratch(right.count(), sizeof(i16));
    }
    return scaling.Prepare(node, {node.input(0), right, batch.column_axis, true}, kTfLiteActNone);
  }

  void MultiplyRow(const i16* left, const i16* right, i16* output) const {
    for (int remaining = batch.columns; remaining > 0; remaining -= kChunk) {
      const int first = batch.columns - remaining, count = Min(remaining, kChunk);
      i64 sums[kChunk] = {};
      for (int k = 0; k < batch.depth; ++k) {
        const i16* row = right + k * batch.columns + first;
        const i32 factor = left[k];
        ForEachIndex(count, [&](ptrdiff_t i) { sums[i] += factor * row[i]; });
      }
      scaling.Apply(sums, first, count, output + first);
    }
  }

  Status Invoke(Node& node) {
    const i16 *left = batch.LeftRows<i16>(node), *right = node.input(1).as<i16>();
    if (node.params<TfLiteBatchMatMulParams>().adj_y) {
      MatrixBatch::Transpose(node.input(1), node.scratch<i16>(transposed_right));
      right = node.scratch<i16>(transposed_right);
    }
    for (int index = 0; index < batch.pairs; ++index) {
      const MatrixBatch::Pair pair = batch.PairAt(index);
      node.ParallelFor(batch.rows, [&](int begin, int end, int) {
        for (int row = begin; row < end; ++row) {
          MultiplyRow(left + (pair.first_row + row) * batch.depth,
                      right + pair.matrix * batch.depth * batch.columns,
                      node.output(0).as<i16>() + pair.output + row * batch.columns);
        }
      });
    }
    return kTfLiteOk;
  }

  MatrixBatch batch;
  FixedScaling<i16> scaling;
  size_t transposed_right;
};

}  // namespace

TFTRIM_MODULE(kernels_batch_matmul_int16) {
  TFTRIM_KERNEL(BATCH_MATMUL, 5, "T, T -> T", (i16), Int16BatchMatMul);
}

}  // namespace tftrim
