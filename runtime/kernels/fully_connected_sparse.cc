// FULLY_CONNECTED with sparse weights, which are expanded once for the dense kernels.
#include "kernels/kernel.h"
#include "kernels/support/movement/sparse.h"
#include "kernels/support/products/float_dense.h"
#include "kernels/support/products/hybrid_dense.h"
#include "kernels/support/products/quantized_dense.h"

namespace tftrim {
namespace {

template <class Dense>
struct Sparse : Dense {
  Status Prepare(Node& node) {
    TFTRIM_TRY(Dense::layer.Prepare(node));
    TFTRIM_TRY(weights.Prepare(node, node.input(1)));
    return Dense::PrepareProduct(node, weights.tensor);
  }

  ExpandedTensor weights;
};

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_sparse) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "T, sparse T, T? -> T", (f32), Sparse<FloatDense>);
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "f32, sparse T, f32? -> f32", (i8), Sparse<HybridDense<T>>);
  // With sparse weights TensorFlow scales in fixed point.
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "T, sparse T, i32? -> T", (i8),
                Sparse<QuantizedDense<T, T, FixedScaling>>);
}

}  // namespace tftrim
