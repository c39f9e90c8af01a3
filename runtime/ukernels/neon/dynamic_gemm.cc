#include "ukernels/generic/dynamic_tiles.h"
#include "ukernels/neon/dots.h"

namespace tftrim {

TFTRIM_NARROW_DYNAMIC_ROWS(kBaseline, kFourBits, Neon, FourBitDot)
TFTRIM_DYNAMIC_ROW(kBaseline, kAboveLowest, 8, false, Neon, AboveLowestDot)
TFTRIM_DYNAMIC_ROW(kBaseline, kAnyByte, 8, false, Neon, WideningDot)

}  // namespace tftrim
