// 8-bit ops on two broadcast inputs whose last step is to scale a 32-bit value to the output.
#pragma once

#include "kernels/support/elementwise/binary.h"
#include "kernels/support/quantization/requantizer.h"

namespace tftrim {

// `Rule::Of(node)` gives `to_output`, and `Unscaled(a, b)` in 32-bit arithmetic, for steps counted
// from the zero points.
template <class T, class Rule>
struct RequantizedBinary : QuantizedBinary<T, Rule> {
  Status Prepare(Node& node) {
    TFTRIM_TRY((QuantizedBinary<T, Rule>::Prepare(node)));
    return requantizer.Prepare(node, this->range, this->rule.to_output);
  }

  Status Invoke(Node& node) const {
    constexpr int kBatch = 512;
    const Tensor &first = node.input(0), &second = node.input(1);
    Broadcast::LongRows operands;
    const Broadcast walk = this->broadcast.WithLongRows(node, operands);
    ParallelOverElements(node, node.output(0).count(), [&](int begin, int end) TFTRIM_IN_LANES {
      const auto unscaled = [rule = this->rule, a_zero = first.params.zero_point,
                             b_zero = second.params.zero_point](T a, T b)
                                TFTRIM_IN_LANES { return rule.Unscaled(a - a_zero, b - b_zero); };
      i32 values[kBatch];
      for (int count; begin < end; begin += count) {
        count = Min(end - begin, kBatch);
        walk.MapRange(operands.at<T>(0), operands.at<T>(1), begin, count, values, unscaled);
        requantizer.Run(values, count, node.output(0).as<u8>() + begin);
      }
    });
    return kTfLiteOk;
  }

  Requantizer requantizer;
};

}  // namespace tftrim
