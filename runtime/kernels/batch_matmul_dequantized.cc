// BATCH_MATMUL from two int8 matrices to floats. ai-edge-quantizer writes it for a product of two
// constants, such as a detector's attention among its queries, so it is folded and need not be
// fast.
#include "kernels/kernel.h"
#include "kernels/support/products/matrix_batch.h"
#include "kernels/support/quantization/quantization.h"

namespace tftrim {
namespace {

class RealValues {
 public:
  Status Prepare(const Node& node, const Tensor& tensor) {
    TFTRIM_REQUIRE(node, tensor.affine(), "tensor '%s' needs a scale", tensor.name);
    const bool has_channels = tensor.affine()->scale->size > 1;
    const int axis = has_channels ? tensor.affine()->quantized_dimension : 0;
    TFTRIM_REQUIRE(node, axis < tensor.rank(), "tensor '%s' has no axis %d", tensor.name, axis);
    tensor_ = &tensor;
    channels_ = tensor.dim(axis);
    channel_step_ = tensor.shape().Product(axis + 1, tensor.rank());
    return RequireQuantizedAlong(node, tensor, axis);
  }

  f32 operator[](int index) const {
    const int channel = index / channel_step_ % channels_;
    const i32 steps = tensor_->as<i8>()[index] - ChannelZeroPoint(*tensor_, channel);
    return ChannelScale(*tensor_, channel) * steps;
  }

 private:
  const Tensor* tensor_;
  int channels_;
  int channel_step_;
};

struct DequantizedBatchMatMul {
  Status Prepare(Node& node) {
    TFTRIM_TRY(batch.Prepare(node));
    TFTRIM_TRY(left.Prepare(node, node.input(0)));
    return right.Prepare(node, node.input(1));
  }

  // The index of element `k` of a row, counted among those of all the left matrices.
  int LeftIndex(const Node& node, int row, int k) const {
    if (!node.params<TfLiteBatchMatMulParams>().adj_x) return row * batch.depth + k;
    const int rows = node.input(0).last_dim();
    return (row / rows * batch.depth + k) * rows + row % rows;
  }

  Status Invoke(Node& node) const {
    const WeightMatrices stored = batch.MatricesOf(node.input(1));
    for (int index = 0; index < batch.pairs; ++index) {
      const MatrixBatch::Pair pair = batch.PairAt(index);
      f32* output = node.output(0).as<f32>() + pair.output;
      for (int row = pair.first_row; row < pair.first_row + batch.rows; ++row) {
        for (int column = 0; column < batch.columns; ++column) {
          const int first = pair.matrix * stored.matrix_step + column * stored.column_step;
          f32 sum = 0;
          for (int k = 0; k < batch.depth; ++k) {
            sum += left[LeftIndex(node, row, k)] * right[first + k * stored.depth_step];
          }
          *output++ = sum;
        }
      }
    }
    return kTfLiteOk;
  }

  MatrixBatch batch;
  RealValues left;
  RealValues right;
};

}  // namespace

TFTRIM_MODULE(kernels_batch_matmul_dequantized) {
  TFTRIM_KERNEL(BATCH_MATMUL, 5, "T, T -> f32", (i8), DequantizedBatchMatMul);
}

}  // namespace tftrim
