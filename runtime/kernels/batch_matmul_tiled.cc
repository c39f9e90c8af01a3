// BATCH_MATMUL of int8 and weights that are quantized in tiles.
#include "kernels/kernel.h"
#include "kernels/support/products/matrix_batch.h"
#include "kernels/support/products/tiled_product.h"

namespace tftrim {
namespace {

struct TiledBatchMatMul {
  Status Prepare(Node& node) {
    TFTRIM_TRY(batch.Prepare(node));
    TFTRIM_TRY(scaling.Prepare(node, kTfLiteActNone));
    const Tensor& right = node.input(1);
    const int depth_axis = right.rank() - 2 + node.params<TfLiteBatchMatMulParams>().adj_y;
    return product.Prepare(node, batch.MatricesOf(right), depth_axis, batch.left_rows);
  }

  Status Invoke(Node& node) const {
    const i8* left = batch.LeftRows<i8>(node);
    for (int row = 0; row < batch.left_rows; ++row) {
      product.Stage(node, row, left + row * batch.depth, node.input(0).params.zero_point);
    }
    for (int index = 0; index < batch.pairs; ++index) {
      const MatrixBatch::Pair pair = batch.PairAt(index);
      i8* output = node.output(0).as<i8>() + pair.output;
      product.Run(node, pair.first_row, batch.rows, pair.matrix, [&](int row, int column, f64 sum) {
        output[row * batch.columns + column] = scaling.Apply(sum, 0);
      });
    }
    return kTfLiteOk;
  }

  MatrixBatch batch;
  TiledProduct product;
  TiledScaling scaling;
};

}  // namespace

TFTRIM_MODULE(kernels_batch_matmul_tiled) {
  TFTRIM_KERNEL(BATCH_MATMUL, 5, "T, tiled i2|i4|u4|i8|u8|i16 -> T", (i8), TiledBatchMatMul);
}

}  // namespace tftrim
