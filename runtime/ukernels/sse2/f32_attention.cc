#include "ukernels/generic/f32_attention_tiles.h"
#include "ukernels/sse2/simd.h"

namespace tftrim {

template <>
F32Attention Microkernels<F32Attention, kBaseline>() {
  return AttentionTiles<Sse2, 4, 2>::Set();
}

}  // namespace tftrim
