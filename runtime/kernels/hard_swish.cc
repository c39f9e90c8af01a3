// HARD_SWISH: x times a gate that rises from 0 at -3 to 1 at 3.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/unary.h"
#include "kernels/support/numbers/q_format.h"

namespace tftrim {
namespace {

f32 HardSwish(f32 x) { return x * (Clamp(x + 3, 0.f, 6.f) * (1.f / 6)); }

// In 16-bit fixed point throughout.
struct HardSwishSteps {
  static constexpr int kExtraBits = 7;

  struct ShortMultiplier {
    static ShortMultiplier Of(f32 factor) {
      const auto [significand, exponent] = Multiplier::Of(factor);
      return {Saturate<i16>((i64{significand} + (1 << 15)) >> 16), exponent};
    }

    i16 significand;
    i32 exponent;
  };

  static HardSwishSteps Of(const Node& node) {
    const f32 fine_scale = node.input(0).params.scale / (1 << kExtraBits);
    return {ShortMultiplier::Of(fine_scale / (3.f / 32768)),
            ShortMultiplier::Of(fine_scale / node.output(0).params.scale)};
  }

  i32 operator()(i32 steps) const {
    const i16 x = static_cast<i16>(steps << kExtraBits);
    const i32 gate = (Third(x) + 32768) >> 1;
    const i32 gated = gate * q::Product(x, to_output.significand) / 32768;
    return q::Shift(gated, to_output.exponent);
  }

  // x / 3, saturated to [-1, 1). One doubling comes last, so that it undoes no early saturation.
  i16 Third(i16 x) const {
    const i16 product =
        q::Product(q::Shift(x, Max(to_third.exponent - 1, 0)), to_third.significand);
    return q::Shift(product, Min(to_third.exponent, 1));
  }

  ShortMultiplier to_third, to_output;
};

}  // namespace

TFTRIM_MODULE(kernels_hard_swish) {
  TFTRIM_KERNEL(HARD_SWISH, 1, "T -> T", (f16, bf16, f32), UnaryInLanes<T, HardSwish>);
  TFTRIM_KERNEL(HARD_SWISH, 1, "T -> T", (i8, u8), QuantizedUnary<T, HardSwishSteps>);
}

}  // namespace tftrim
