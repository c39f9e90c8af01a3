// Applies one of the microkernels' curves on all threads.
#pragma once

#include "kernels/support/elementwise/unary.h"
#include "ukernels/f32_curves.h"

namespace tftrim {

// From input 0 to output 0. `factors` is as in F32Curve.
template <Curve kCurve>
Status ApplyCurve(Node& node, const f32* factors = nullptr) {
  constexpr int kGrain = 512;
  const auto run = ChooseMicrokernels<F32Curve<kCurve>>(node.cpu_features()).run;
  const int count = node.output(0).count();
  node.ParallelFor(DivideRoundingUp(count, kGrain), [&](int begin, int end, int) {
    const int at = begin * kGrain;
    run(node.input(0).as<f32>() + at, factors ? factors + at : nullptr,
        node.output(0).as<f32>() + at, Min<i64>(i64{end} * kGrain, count) - at);
  });
  return kTfLiteOk;
}

}  // namespace tftrim
