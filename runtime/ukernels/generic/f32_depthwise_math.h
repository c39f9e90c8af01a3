#pragma once

#include "ukernels/f32_depthwise.h"
#include "ukernels/generic/depthwise_row.h"

namespace tftrim {

template <class Simd>
struct F32DepthwiseMath {
  using Row = F32Depthwise::Row;
  using Sum = typename Simd::F32;
  static constexpr int kLanes = Simd::kLanes;
  static constexpr int kPixels = 8;
  static constexpr bool kHasMasks = Simd::kHasMasks;

  TFTRIM_INLINE static Sum LoadInput(const float* from, int lanes) {
    return Simd::LoadFirst(from, lanes);
  }
  TFTRIM_INLINE static Sum Repeat(float input) { return input; }
  TFTRIM_INLINE static Sum LoadBias(const float* from, int lanes) { return LoadInput(from, lanes); }
  TFTRIM_INLINE static Sum LoadWeights(const float* from, int lanes) {
    return LoadInput(from, lanes);
  }
  TFTRIM_INLINE static Sum MultiplyAdd(Sum sum, Sum weights, Sum input) {
    return sum + weights * input;
  }

  template <class Use>
  TFTRIM_INLINE void Finish(int, Use use) const {
    use([this](float* to, Sum sum, int lanes) TFTRIM_INLINED {
      Simd::StoreFirst(to, Simd::Clamp(sum, params.low, params.high), lanes);
    });
  }

  F32Depthwise::Params params;
};

}  // namespace tftrim
