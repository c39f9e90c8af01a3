// SVDF on float32.
#include "kernels/kernel.h"
#include "kernels/support/recurrent/float_matrix.h"
#include "kernels/support/recurrent/float_svdf.h"

namespace tftrim {

TFTRIM_MODULE(kernels_svdf_float) {
  TFTRIM_KERNEL(SVDF, 4, "f32, T, T, f32?, f32 -> f32", (f32), FloatSvdf<FloatMatrix>);
}

}  // namespace tftrim
