// ADD and SUB.
#include "kernels/kernel.h"
#include "kernels/support/activation.h"
#include "kernels/support/broadcast.h"

namespace tftrim {
namespace {

// Both ops' options have this layout.
using Params = TfLiteAddParams;

template <class T, int kSign>
struct Add {
  Status Prepare(Node& node) { return broadcast.Prepare(node); }

  Status Invoke(Node& node) const {
    const Range<T> range = ActivationRange<T>(node.params<Params>().activation);
    broadcast.Map<T, T, T>(node, [=](T a, T b) { return range.Clamp(kSign > 0 ? a + b : a - b); });
    return kTfLiteOk;
  }

  Broadcast broadcast;
};

// Both operands are brought to a common, finer scale, summed, and scaled to the output.
template <class T, int kSign>
struct QuantizedAdd {
  static constexpr int kHeadroomBits = sizeof(T) == 1 ? 20 : 15;

  Status Prepare(Node& node) {
    const Tensor &a = node.input(0), &b = node.input(1), &output = node.output(0);
    TFTRIM_TRY(RequireQuantized(node, a));
    TFTRIM_TRY(RequireQuantized(node, b));
    TFTRIM_TRY(RequireQuantized(node, output));
    const double common_scale = 2 * Max(a.params.scale, b.params.scale);
    from_a = Multiplier::Of(a.params.scale / common_scale);
    from_b = Multiplier::Of(b.params.scale / common_scale);
    to_output = Multiplier::Of(common_scale / ((1 << kHeadroomBits) * output.params.scale));
    range = QuantizedActivationRange<T>(node.params<Params>().activation, output);
    return broadcast.Prepare(node);
  }

  Status Invoke(Node& node) const {
    const i32 a_zero = node.input(0).params.zero_point, b_zero = node.input(1).params.zero_point;
    const i32 output_zero = node.output(0).params.zero_point;
    broadcast.Map<T, T, T>(node, [&](T a, T b) {
      const i32 sum = from_a.Scale((a - a_zero) << kHeadroomBits) +
                      kSign * from_b.Scale((b - b_zero) << kHeadroomBits);
      return range.Clamp(to_output.Scale(sum) + output_zero);
    });
    return kTfLiteOk;
  }

  Broadcast broadcast;
  Multiplier from_a, from_b, to_output;
  Range<i32> range;
};

}  // namespace

TFTRIM_MODULE(kernels_add) {
  TFTRIM_KERNEL(ADD, 5, "T, T -> T", (f32, i32, i64), Add<T, 1>);
  TFTRIM_KERNEL(ADD, 5, "T, T -> T", (i8, u8, i16), QuantizedAdd<T, 1>);
  TFTRIM_KERNEL(SUB, 5, "T, T -> T", (f32, i32, i64), Add<T, -1>);
  TFTRIM_KERNEL(SUB, 5, "T, T -> T", (i8, u8, i16), QuantizedAdd<T, -1>);
}

}  // namespace tftrim
