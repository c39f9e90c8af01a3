#pragma once

#include <arm_neon.h>

#include "ukernels/generic/word_tile.h"

namespace tftrim {

struct Neon : PortableSimd<4> {
#ifdef __aarch64__
  static constexpr int kRegisters = 32;
#endif

  TFTRIM_INLINE static F32 Larger(F32 a, F32 b) { return vmaxq_f32(a, b); }
  TFTRIM_INLINE static F32 Smaller(F32 a, F32 b) { return vminq_f32(a, b); }
  TFTRIM_INLINE static F32 Clamp(F32 value, F32 low, F32 high) {
    return vminq_f32(vmaxq_f32(value, low), high);
  }
};

// Half of the registers hold sums, and a quarter hold four words of each row.
struct NeonTiling : WholeWords {
  static constexpr int kWordsPerLoad = 4;
  static constexpr int kVectors = 2;
  static constexpr int RowsFor(int) { return Neon::kRegisters / 4; }
};

}  // namespace tftrim
