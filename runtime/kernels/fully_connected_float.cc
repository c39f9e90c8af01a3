#include "kernels/kernel.h"
#include "kernels/support/float_dense.h"

namespace tftrim {

TFTRIM_MODULE(kernels_fully_connected_float) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 14, "T, T, T? -> T", (f32), FloatDense);
}

}  // namespace tftrim
