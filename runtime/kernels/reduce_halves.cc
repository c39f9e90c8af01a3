// MEAN, SUM, REDUCE_MAX and REDUCE_MIN on 16-bit floats, which are rounded once, at the end.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/widening.h"
#include "kernels/support/loops/reduction.h"

namespace tftrim {
namespace {

template <class Combiner, bool kAverages = false>
struct WideReduction : Reduction {
  void Compute(const Node& node, const f32* input, f32* output) const {
    Combine<Combiner>(node, input, output);
    if constexpr (kAverages) {
      const f32 count = size();
      MapInLanes(output, output, node.output(0).count(), [=](f32 sum) { return sum / count; });
    }
  }
};

}  // namespace

TFTRIM_MODULE(kernels_reduce_halves) {
  TFTRIM_KERNEL(MEAN, 3, "T, $i32 -> T", (f16, bf16), OnHalves<WideReduction<Plus, true>, T>);
  TFTRIM_KERNEL(SUM, 2, "T, $i32 -> T", (f16, bf16), OnHalves<WideReduction<Plus>, T>);
  TFTRIM_KERNEL(REDUCE_MAX, 3, "T, $i32 -> T", (f16, bf16), OnHalves<WideReduction<Largest>, T>);
  TFTRIM_KERNEL(REDUCE_MIN, 3, "T, $i32 -> T", (f16, bf16), OnHalves<WideReduction<Smallest>, T>);
}

}  // namespace tftrim
