#include "ukernels/avx512vnni/dot.h"
#include "ukernels/generic/dynamic_tiles.h"

namespace tftrim {

namespace {

// Half as wide, which leaves registers for the float sums.
struct BlockDot : Avx512VnniDot {
  static constexpr int kVectors = 2;
  static constexpr int kChains = 2;
};

}  // namespace

TFTRIM_DYNAMIC_ROW(kAvx512Vnni, kAnyByte, 8, false, Avx512, Avx512VnniDot)
TFTRIM_DYNAMIC_ROW(kAvx512Vnni, kAnyByte, 4, false, Avx512, Avx512VnniDot)
TFTRIM_DYNAMIC_ROW(kAvx512Vnni, kAnyByte, 2, false, Avx512, Avx512VnniDot)
TFTRIM_DYNAMIC_ROW(kAvx512Vnni, kAnyByte, 4, true, Avx512, BlockDot)
TFTRIM_DYNAMIC_ROW(kAvx512Vnni, kAnyByte, 2, true, Avx512, BlockDot)

}  // namespace tftrim
