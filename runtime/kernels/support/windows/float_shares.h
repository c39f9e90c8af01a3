// The last step of the transposed convolutions that give floats.
#pragma once

#include "kernels/support/elementwise/activation.h"
#include "kernels/support/windows/transposed_convolution.h"

namespace tftrim {

// Shares must not be clamped before they are added up.
inline constexpr Range<f32> kUnclamped{kLowest<f32>, kHighest<f32>};

inline void AddUpFloatShares(const Node& node, const TransposedConvolution& conv,
                             const Tensor* bias, TfLiteFusedActivation activation) {
  const Range<f32> clamp = ActivationRange<f32>(activation);
  conv.AddUp<f32>(
      node, [=](int channel) { return bias ? bias->as<f32>()[channel] : 0; },
      [&](const f32* sums, int at) {
        MapInLanes(sums, node.output(0).as<f32>() + at, conv.line_length(),
                   [=](f32 sum) { return clamp.Clamp(sum); });
      });
}

}  // namespace tftrim
