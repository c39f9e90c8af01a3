// POW.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/binary.h"

namespace tftrim {
namespace {

// Squares and cubes are most of what models ask for, and powf is slow.
f32 FloatPower(f32 base, f32 exponent) {
  if (exponent == 2) return base * base;
  return exponent == 3 ? base * base * base : powf(base, exponent);
}

i32 IntegerPower(i32 base, i32 exponent) {
  i32 result = 1;
  for (; exponent > 0; exponent >>= 1, base *= base) {
    if (exponent & 1) result *= base;
  }
  return result;
}

struct IntegerPow : Binary<i32, IntegerPower> {
  Status Invoke(Node& node) const {
    const Tensor& exponents = node.input(1);
    for (const i32 exponent : Span<const i32>{exponents.as<i32>(), exponents.count()}) {
      TFTRIM_REQUIRE(node, exponent >= 0, "integer exponents must not be negative");
    }
    return Binary::Invoke(node);
  }
};

}  // namespace

TFTRIM_MODULE(kernels_pow) {
  TFTRIM_KERNEL(POW, 1, "T, T -> T", (f32), Binary<T, FloatPower>);
  TFTRIM_KERNEL(POW, 1, "T, T -> T", (i32), IntegerPow);
}

}  // namespace tftrim
