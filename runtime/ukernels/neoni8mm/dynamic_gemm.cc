#include "ukernels/generic/dynamic_tiles.h"
#include "ukernels/neoni8mm/dot.h"

namespace tftrim {

TFTRIM_DYNAMIC_ROW(kNeonI8mm, kAnyByte, 8, false, Neon, NeonI8mmDot<true>)
TFTRIM_NARROW_DYNAMIC_ROWS(kNeonI8mm, kAnyByte, Neon, NeonI8mmDot<true>)

}  // namespace tftrim
