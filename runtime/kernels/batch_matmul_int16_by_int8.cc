#include "kernels/kernel.h"
#include "kernels/support/products/int16_product.h"
#include "kernels/support/products/matrix_batch.h"
#include "kernels/support/quantization/sum_scaling.h"

namespace tftrim {
namespace {

struct Int16ByInt8BatchMatMul {
  Status Prepare(Node& node) {
    TFTRIM_TRY(batch.Prepare(node));
    const Tensor &left = node.input(0), &right = node.input(1);
    TFTRIM_TRY(scaling.Prepare(node, {left, right, batch.column_axis, true}, kTfLiteActNone));
    TFTRIM_REQUIRE(node, IsSymmetric(right), "the right input needs the zero point 0");
    return product.Prepare(node, batch.patches(), batch.MatricesOf(right), 0, left.count());
  }

  Status Invoke(Node& node) {
    product.Stage(node, 0, batch.LeftRows<i16>(node), node.input(0).count());
    product.RefreshWeights();
    for (int index = 0; index < batch.pairs; ++index) {
      const MatrixBatch::Pair pair = batch.PairAt(index);
      i16* output = node.output(0).as<i16>() + pair.output;
      product.Run(node, pair.first_row * batch.depth, pair.matrix,
                  [&](const Int16Product::Sums& sums) {
                    scaling.Apply(sums.values, sums.first_column, sums.count,
                                  output + sums.row * batch.columns + sums.first_column);
                  });
    }
    return kTfLiteOk;
  }

  MatrixBatch batch;
  Int16Product product;
  FixedScaling<i16> scaling;
};

}  // namespace

TFTRIM_MODULE(kernels_batch_matmul_int16_by_int8) {
  TFTRIM_KERNEL(BATCH_MATMUL, 5, "i16, T -> i16", (i8), Int16ByInt8BatchMatMul);
}

}  // namespace tftrim
