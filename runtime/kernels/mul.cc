// MUL.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/binary.h"

namespace tftrim {
namespace {

c64 ComplexProduct(c64 a, c64 b) { return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }

}  // namespace

TFTRIM_MODULE(kernels_mul) {
  TFTRIM_KERNEL(MUL, 8, "T, T -> T", (f16, bf16, f32, i32, i64, u32), Arithmetic<T, kProduct>);
  TFTRIM_KERNEL(MUL, 8, "T, T -> T", (c64), Binary<T, ComplexProduct>);
}

}  // namespace tftrim
