#include "kernels/kernel.h"
#include "kernels/support/elementwise/widening.h"
#include "kernels/support/products/hybrid_dense.h"

namespace tftrim {

TFTRIM_MODULE(kernels_fully_connected_hybrid) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "f32, T, f32? -> f32", (i8, u8, i4, i2), HybridDense<T>);
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "f16, T, f32? -> f16", (i8, i4, i2), OnHalves<HybridDense<T>>);
}

}  // namespace tftrim
