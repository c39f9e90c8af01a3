#include "ukernels/generic/f32_curve_math.h"
#include "ukernels/sse2/simd.h"

namespace tftrim {

TFTRIM_CURVE_ROWS(kBaseline, Sse2)

}  // namespace tftrim
