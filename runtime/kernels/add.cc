// ADD and SUB.
#include "kernels/kernel.h"
#include "kernels/support/binary.h"
#include "kernels/support/lookup_table.h"
#include "kernels/support/plain_or_quantized.h"
#include "kernels/support/power_of_two.h"

namespace tftrim {
namespace {

constexpr auto kSum = [](auto a, auto b) { return a + b; };
constexpr auto kDifference = [](auto a, auto b) { return a - b; };

// Both operands are brought to a common, finer scale, summed, and scaled to the output.
template <class T, int kSign>
struct AddSteps {
  static constexpr bool kHasActivation = true;
  static constexpr int kHeadroomBits = sizeof(T) == 1 ? 20 : 15;

  static AddSteps Of(const Node& node) {
    AddSteps by_shifting;
    if (kSame<T, i16> && by_shifting.PlanShifts(node)) return by_shifting;
    const f32 fine_output_scale = (1 << kHeadroomBits) * node.output(0).params.scale;
    return {CommonScale::Of(node, kHeadroomBits),
            Multiplier::Of(CommonScale::Unrefined(node) / fine_output_scale)};
  }

  // Where all scales are powers of two, a model may ask that its finer operand be rounded to the
  // output's scale first.
  bool PlanShifts(const Node& node) {
    int a, b, output;
    // SUB's options have the same layout.
    const bool applies = node.params<TfLiteAddParams>().pot_scale_int16 &&
                         IsNearPowerOfTwo(node.input(0).params.scale, a) &&
                         IsNearPowerOfTwo(node.input(1).params.scale, b) &&
                         IsNearPowerOfTwo(node.output(0).params.scale, output) &&
                         Max(a, b) == output;
    if (!applies) return false;
    constexpr i32 kHalf = 1 << 30;
    common = {{kHalf, Max(a - output, -31)}, {kHalf, Max(b - output, -31)}, 1};
    to_output = {kHalf, 1};
    return true;
  }

  i32 operator()(i32 a, i32 b) const {
    return to_output.Scale(common.First(a) + kSign * common.Second(b));
  }

  CommonScale common;
  Multiplier to_output;
};

template <class T, int kSign>
using QuantizedAdd = QuantizedBinary<T, AddSteps<T, kSign>>;

// For 8 bits, two of the three scalings can be looked up.
template <class T, int kSign>
struct TabulatedAdd {
  static constexpr int kTraits = kElementwise;

  Status Prepare(Node& node) {
    TFTRIM_TRY(add.Prepare(node));
    const CommonScale& common = add.rule.common;
    const i32 a_zero = node.input(0).params.zero_point, b_zero = node.input(1).params.zero_point;
    first.Fill([&](i32 a) { return common.First(a - a_zero); });
    second.Fill([&](i32 b) { return kSign * common.Second(b - b_zero); });
    return kTfLiteOk;
  }

  Status Invoke(Node& node) const {
    const Multiplier to_output = add.rule.to_output;
    const Range<i32> range = add.range;
    const i32 zero = node.output(0).params.zero_point;
    add.broadcast.template Map<T, T, T>(node, [=, this](T a, T b) {
      return range.Clamp(to_output.Scale(first(a) + second(b)) + zero);
    });
    return kTfLiteOk;
  }

  QuantizedAdd<T, kSign> add;
  LookupTable<T, i32> first, second;
};

}  // namespace

TFTRIM_MODULE(kernels_add) {
  TFTRIM_KERNEL(ADD, 6, "T, T -> T", (f32, i32, i64), Arithmetic<T, kSum>);
  TFTRIM_KERNEL(ADD, 6, "T, T -> T", (i8, u8), TabulatedAdd<T, 1>);
  TFTRIM_KERNEL(ADD, 6, "T, T -> T", (i16),
                PlainOrQuantized<Arithmetic<T, kSum>, QuantizedAdd<T, 1>>);
  TFTRIM_KERNEL(SUB, 5, "T, T -> T", (f32, i32, i64), Arithmetic<T, kDifference>);
  TFTRIM_KERNEL(SUB, 5, "T, T -> T", (i8, u8), TabulatedAdd<T, -1>);
  TFTRIM_KERNEL(SUB, 5, "T, T -> T", (i16), QuantizedAdd<T, -1>);
}

}  // namespace tftrim
