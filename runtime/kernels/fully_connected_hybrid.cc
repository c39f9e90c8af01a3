#include "kernels/kernel.h"
#include "kernels/support/hybrid_dense.h"

namespace tftrim {

TFTRIM_MODULE(kernels_fully_connected_hybrid) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 14, "f32, T, f32? -> f32", (i8, u8, i4, i2), HybridDense);
}

}  // namespace tftrim
