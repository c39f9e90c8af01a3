#include "kernels/kernel.h"
#include "kernels/support/float_product.h"
#include "kernels/support/matrix_batch.h"

namespace tftrim {
namespace {

struct FloatBatchMatMul {
  Status Prepare(Node& node) {
    TFTRIM_TRY(batch.Prepare(node));
    return product.Prepare(node, batch.patches(), batch.MatricesOf(node.input(1)));
  }

  Status Invoke(Node& node) {
    const f32* left = batch.LeftRows<f32>(node);
    product.RefreshWeights();
    for (int index = 0; index < batch.pairs; ++index) {
      const MatrixBatch::Pair pair = batch.PairAt(index);
      product.Run(node, left + pair.first_row * batch.depth, node.output(0).as<f32>() + pair.output,
                  batch.columns, {kLowest<f32>, kHighest<f32>}, pair.matrix);
    }
    return kTfLiteOk;
  }

  MatrixBatch batch;
  FloatProduct product;
};

}  // namespace

TFTRIM_MODULE(kernels_batch_matmul_float) {
  TFTRIM_KERNEL(BATCH_MATMUL, 4, "T, T -> T", (f32), FloatBatchMatMul);
}

}  // namespace tftrim
