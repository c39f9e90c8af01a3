#include "ukernels/generic/f32_curve_math.h"
#include "ukernels/neon/simd.h"

namespace tftrim {

TFTRIM_CURVE_ROWS(kBaseline, Neon)

}  // namespace tftrim
