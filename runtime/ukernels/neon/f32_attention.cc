#include "ukernels/generic/f32_attention_tiles.h"
#include "ukernels/neon/simd.h"

namespace tftrim {

template <>
F32Attention Microkernels<F32Attention, kBaseline>() {
  return AttentionTiles<Neon, 4, Neon::kRegisters / 8>::Set();
}

}  // namespace tftrim
