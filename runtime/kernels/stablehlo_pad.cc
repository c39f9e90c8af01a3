// STABLEHLO_PAD.
#include "kernels/kernel.h"
#include "kernels/support/movement/movement.h"
#include "kernels/support/movement/spread.h"

namespace tftrim {
namespace {

struct StablehloPad {
  Status Prepare(Node& node) {
    const auto& params = node.params<TfLiteStablehloPadParams>();
    TFTRIM_REQUIRE(node, node.input(1).count() == 1, "the padding value must be one element");
    Spread::Axis axes[kMaxRank];
    for (int axis = 0; axis < kMaxRank; ++axis) {
      axes[axis] = {params.edge_padding_low[axis], params.edge_padding_high[axis],
                    params.interior_padding[axis] + 1};
    }
    TFTRIM_TRY(spread.Plan(node, node.input(0).shape(), axes));
    return node.ResizeOutput(0, spread.shape);
  }

  Status Move(Node&, const Operands& data) const {
    spread.Run(data.input(0), data.input(1), data.output(0), data.element_bytes);
    return kTfLiteOk;
  }

  Spread spread;
};

}  // namespace

TFTRIM_MODULE(kernels_stablehlo_pad) {
  TFTRIM_KERNEL(
      STABLEHLO_PAD, 1, "T, T -> T",
      (f8e4m3, f8e5m2, f16, bf16, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, bool, c64, c128),
      Movement<T, StablehloPad>);
}

}  // namespace tftrim
