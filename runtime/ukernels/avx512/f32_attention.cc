#include "ukernels/avx512/simd.h"
#include "ukernels/generic/f32_attention_tiles.h"

namespace tftrim {

template <>
F32Attention Microkernels<F32Attention, kAvx512>() {
  return AttentionTiles<Avx512, 8, 2>::Set();
}

}  // namespace tftrim
