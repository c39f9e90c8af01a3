// FAKE_QUANT: rounds floats to the values that a quantized tensor could hold.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/unary.h"

namespace tftrim {
namespace {

struct FakeQuant : Elementwise {
  Status Prepare(Node& node) {
    const auto& params = node.params<TfLiteFakeQuantParams>();
    TFTRIM_REQUIRE(node, params.num_bits >= 1 && params.num_bits <= 16 && params.min < params.max,
                   "it needs 1 to 16 bits, and a minimum below the maximum");
    const f32 first = params.narrow_range, last = (1 << params.num_bits) - 1;
    scale = (params.max - params.min) / (last - first);
    // The range moves a little, so that zero falls on a step.
    const f32 zero = roundf(Clamp(first - params.min / scale, first, last));
    range = {(first - zero) * scale, (last - zero) * scale};
    return Elementwise::Prepare(node);
  }

  Status Invoke(Node& node) const {
    const f32 steps_per_unit = 1 / scale;
    return MapElements<f32>(node, [&](f32 x) {
      const f32 above_low = Min(Max(range.low, x), range.high) - range.low;
      return roundf(above_low * steps_per_unit) * scale + range.low;
    });
  }

  Range<f32> range;
  f32 scale;
};

}  // namespace

TFTRIM_MODULE(kernels_fake_quant) { TFTRIM_KERNEL(FAKE_QUANT, 2, "T -> T", (f32), FakeQuant); }

}  // namespace tftrim
