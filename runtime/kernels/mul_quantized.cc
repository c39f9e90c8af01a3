// MUL on 8 and 16 bits.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/plain_or_quantized.h"
#include "kernels/support/elementwise/requantized_binary.h"
#include "kernels/support/numbers/q_format.h"

namespace tftrim {
namespace {

struct MulSteps {
  static constexpr bool kHasActivation = true;

  static MulSteps Of(const Node& node) {
    return {Multiplier::Of(node.input(0).params.scale * node.input(1).params.scale /
                           node.output(0).params.scale)};
  }
  i32 operator()(i32 a, i32 b) const { return to_output.Scale(a * b); }
  static i32 Unscaled(i32 a, i32 b) { return a * b; }

  Multiplier to_output;
};

// The last step of an unfused LSTM cell. Whatever the scales say, all three tensors cover [-1, 1).
struct NarrowingMulSteps {
  static constexpr bool kHasActivation = true;

  static NarrowingMulSteps Of(const Node&) { return {}; }
  i32 operator()(i16 a, i16 b) const { return q::Shift(q::Product(a, b), -8); }
};

}  // namespace

TFTRIM_MODULE(kernels_mul_quantized) {
  TFTRIM_KERNEL(MUL, 8, "T, T -> T", (i8, u8), RequantizedBinary<T, MulSteps>);
  TFTRIM_KERNEL(MUL, 8, "T, T -> T", (i16),
                PlainOrQuantized<Arithmetic<T, kProduct>, QuantizedBinary<T, MulSteps>>);
  TFTRIM_KERNEL(MUL, 8, "i16, i16 -> T", (i8, u8), QuantizedBinary<i16, NarrowingMulSteps, i16, T>);
}

}  // namespace tftrim
