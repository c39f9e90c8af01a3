#include "ukernels/avx2/simd.h"
#include "ukernels/generic/f32_curve_math.h"

namespace tftrim {

TFTRIM_CURVE_ROWS(kAvx2, Avx2)

}  // namespace tftrim
