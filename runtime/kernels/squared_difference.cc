// SQUARED_DIFFERENCE.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/binary.h"

namespace tftrim {
namespace {

constexpr auto kSquaredDifference = [](auto a, auto b) { return (a - b) * (a - b); };

struct SquaredDifferenceSteps {
  static constexpr bool kHasActivation = false;
  // The square must fit 32 bits.
  static constexpr int kHeadroomBits = 7;

  static SquaredDifferenceSteps Of(const Node& node) {
    const f64 scale = CommonScale::Unrefined(node);
    const f32 fine_output_scale = (1 << 2 * kHeadroomBits) * node.output(0).params.scale;
    return {CommonScale::Of(node, kHeadroomBits),
            Multiplier::Of(scale * scale / fine_output_scale)};
  }

  i32 operator()(i32 a, i32 b) const {
    return to_output.Scale(kSquaredDifference(common.First(a), common.Second(b)));
  }

  CommonScale common;
  Multiplier to_output;
};

}  // namespace

TFTRIM_MODULE(kernels_squared_difference) {
  TFTRIM_KERNEL(SQUARED_DIFFERENCE, 2, "T, T -> T", (f16, bf16, f32, i32),
                BinaryInLanes<T, kSquaredDifference>);
  TFTRIM_KERNEL(SQUARED_DIFFERENCE, 2, "T, T -> T", (i8),
                QuantizedBinary<T, SquaredDifferenceSteps>);
}

}  // namespace tftrim
