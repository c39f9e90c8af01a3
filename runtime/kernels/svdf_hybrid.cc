// SVDF on float32, with 8-bit weights.
#include "kernels/kernel.h"
#include "kernels/support/recurrent/float_svdf.h"
#include "kernels/support/recurrent/hybrid_matrix.h"

namespace tftrim {

TFTRIM_MODULE(kernels_svdf_hybrid) {
  TFTRIM_KERNEL(SVDF, 4, "f32, T, T, f32?, f32 -> f32", (i8, u8), FloatSvdf<HybridMatrix>);
}

}  // namespace tftrim
