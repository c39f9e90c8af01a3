#include "ukernels/avx512/simd.h"
#include "ukernels/generic/f32_curve_math.h"

namespace tftrim {

TFTRIM_CURVE_ROWS(kAvx512, Avx512)

}  // namespace tftrim
