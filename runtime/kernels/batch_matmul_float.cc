#include "kernels/kernel.h"
#include "kernels/support/elementwise/widening.h"
#include "kernels/support/products/float_product.h"
#include "kernels/support/products/matrix_batch.h"

namespace tftrim {
namespace {

struct FloatBatchMatMul {
  Status Prepare(Node& node) { return PrepareWith(node, node.input(1)); }

  Status PrepareWith(Node& node, const Tensor& right) {
    TFTRIM_TRY(batch.Prepare(node));
    return product.Prepare(node, batch.patches(), batch.MatricesOf(right));
  }

  Status Invoke(Node& node) {
    Compute(node, batch.LeftRows<f32>(node), node.output(0).as<f32>());
    return kTfLiteOk;
  }

  void Compute(const Node& node, const f32* left, f32* output) {
    product.RefreshWeights();
    for (int index = 0; index < batch.pairs; ++index) {
      const MatrixBatch::Pair pair = batch.PairAt(index);
      product.Run(node, left + pair.first_row * batch.depth, output + pair.output, batch.columns,
                  {kLowest<f32>, kHighest<f32>}, pair.matrix);
    }
  }

  MatrixBatch batch;
  FloatProduct product;
};

struct HalfBatchMatMul : FloatBatchMatMul {
  Status Prepare(Node& node) {
    TFTRIM_TRY(right.Prepare(node, &node.input(1)));
    TFTRIM_TRY(PrepareWith(node, *right.get()));
    wide.Prepare(node);
    return kTfLiteOk;
  }

  Status Invoke(Node& node) {
    right.Refresh();
    return wide.Run(node, batch.LeftRows<f16>(node),
                    [&](const f32* left, f32* output) { Compute(node, left, output); });
  }

  WidenedTensor right;
  WideActivations wide;
};

}  // namespace

TFTRIM_MODULE(kernels_batch_matmul_float) {
  TFTRIM_KERNEL(BATCH_MATMUL, 5, "T, T -> T", (f32), FloatBatchMatMul);
  TFTRIM_KERNEL(BATCH_MATMUL, 5, "T, T -> T", (f16), HalfBatchMatMul);
}

}  // namespace tftrim
