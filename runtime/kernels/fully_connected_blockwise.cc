// FULLY_CONNECTED on floats, with a scale for each block of a row of weights.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/widening.h"
#include "kernels/support/products/hybrid_dense.h"

namespace tftrim {

TFTRIM_MODULE(kernels_fully_connected_blockwise) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "f32, blockwise T, f32? -> f32", (i4, i2),
                HybridDense<T, true>);
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "f16, blockwise T, f32? -> f16", (i4, i2),
                OnHalves<HybridDense<T, true>>);
}

}  // namespace tftrim
