#include "ukernels/avx2/simd.h"
#include "ukernels/generic/f32_attention_tiles.h"

namespace tftrim {

template <>
F32Attention Microkernels<F32Attention, kAvx2>() {
  return AttentionTiles<Avx2, 4, 2>::Set();
}

}  // namespace tftrim
