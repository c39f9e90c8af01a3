// BATCH_MATMUL of floats and quantized weights.
#include "kernels/kernel.h"
#include "kernels/support/products/hybrid_product.h"
#include "kernels/support/products/matrix_batch.h"

namespace tftrim {
namespace {

struct HybridBatchMatMul {
  Status Prepare(Node& node) {
    TFTRIM_TRY(batch.Prepare(node));
    const bool asymmetric = node.params<TfLiteBatchMatMulParams>().asymmetric_quantize_inputs;
    TFTRIM_TRY(product.Prepare(node, batch.patches(), batch.MatricesOf(node.input(1)),
                               {batch.left_rows, batch.depth, 1, asymmetric},
                               node.input(0).count()));
    return product.UseChannelScales(node, node.input(1), batch.column_axis);
  }

  Status Invoke(Node& node) {
    product.StageAll(node, batch.LeftRows<f32>(node));
    for (int index = 0; index < batch.pairs; ++index) {
      const MatrixBatch::Pair pair = batch.PairAt(index);
      product.Run(node, pair.first_row * batch.depth, pair.first_row, pair.matrix,
                  {node.output(0).as<f32>() + pair.output, static_cast<size_t>(batch.columns),
                   nullptr, 0, Range<f32>{kLowest<f32>, kHighest<f32>}});
    }
    return kTfLiteOk;
  }

  MatrixBatch batch;
  HybridProduct product;
};

}  // namespace

TFTRIM_MODULE(kernels_batch_matmul_hybrid) {
  TFTRIM_KERNEL(BATCH_MATMUL, 5, "f32, T -> f32", (i8), HybridBatchMatMul);
}

}  // namespace tftrim
