#include "kernels/kernel.h"
#include "kernels/support/products/integer_product.h"
#include "kernels/support/products/matrix_batch.h"
#include "kernels/support/quantization/filter_scaling.h"
#include "ukernels/requantize.h"

namespace tftrim {
namespace {

// With an int32 output, TensorFlow multiplies the stored integers and ignores their quantization.
template <class Output>
struct QuantizedBatchMatMul {
  static constexpr bool kScales = kSame<Output, i8>;

  Status Prepare(Node& node) {
    TFTRIM_TRY(batch.Prepare(node));
    const Tensor &left = node.input(0), &right = node.input(1);
    IntegerProduct::Operands operands{};
    if constexpr (kScales) {
      TFTRIM_TRY(PrepareRequantization<i8>(node, {left, right, batch.column_axis, true},
                                           kTfLiteActNone, scaling));
      requantize = ChooseMicrokernels<Requantize>(node.cpu_features());
      operands = {false, left.params.zero_point, right.params.zero_point};
    }
    return product.Prepare(node, batch.patches(), batch.MatricesOf(right), operands, left.count());
  }

  void Finish(const SumBlock& block, Output* output) const {
    output += block.first_row * batch.columns + block.first_column;
    if constexpr (kScales) {
      requantize.run(block, scaling, reinterpret_cast<u8*>(output), batch.columns);
    } else {
      for (int row = 0; row < block.rows; ++row, output += batch.columns) {
        memcpy(output, block.sums + row * block.stride, block.columns * sizeof(i32));
      }
    }
  }

  Status Invoke(Node& node) {
    product.Stage(node, 0, batch.LeftRows<i8>(node), node.input(0).count());
    product.RefreshWeights();
    for (int index = 0; index < batch.pairs; ++index) {
      const MatrixBatch::Pair pair = batch.PairAt(index);
      product.Run(node, pair.first_row * batch.depth, pair.matrix, [&](const SumBlock& block) {
        Finish(block, node.output(0).as<Output>() + pair.output);
      });
    }
    return kTfLiteOk;
  }

  MatrixBatch batch;
  IntegerProduct product;
  Requantization scaling;
  Requantize requantize;
};

}  // namespace

TFTRIM_MODULE(kernels_batch_matmul_quantized) {
  TFTRIM_KERNEL(BATCH_MATMUL, 5, "i8, i8 -> T", (i8, i32), QuantizedBatchMatMul<T>);
}

}  // namespace tftrim
