#include "ukernels/generic/dynamic_tiles.h"
#include "ukernels/generic/pair_products.h"
#include "ukernels/sse2/simd.h"

namespace tftrim {

TFTRIM_DYNAMIC_ROW(kBaseline, kAnyByte, 8, false, Sse2, PairDot<Sse2, 4>)
TFTRIM_NARROW_DYNAMIC_ROWS(kBaseline, kAnyByte, Sse2, PairDot<Sse2, 4>)

}  // namespace tftrim
