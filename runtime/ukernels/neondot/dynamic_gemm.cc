#include "ukernels/generic/dynamic_tiles.h"
#include "ukernels/neondot/dot.h"

namespace tftrim {

TFTRIM_DYNAMIC_ROW(kNeonDot, kAnyByte, 8, false, Neon, NeonDot)
TFTRIM_NARROW_DYNAMIC_ROWS(kNeonDot, kAnyByte, Neon, NeonDot)

}  // namespace tftrim
