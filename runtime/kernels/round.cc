// FLOOR, CEIL and ROUND.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/unary.h"

namespace tftrim {
namespace {

f32 Floor(f32 x) { return floorf(x); }
f32 Ceil(f32 x) { return ceilf(x); }
f32 RoundHalfToEven(f32 x) { return rintf(x); }

}  // namespace

TFTRIM_MODULE(kernels_round) {
  TFTRIM_KERNEL(FLOOR, 1, "T -> T", (f16, bf16, f32), Unary<T, Floor>);
  TFTRIM_KERNEL(CEIL, 1, "T -> T", (f16, bf16, f32), Unary<T, Ceil>);
  TFTRIM_KERNEL(ROUND, 1, "T -> T", (f16, bf16, f32), Unary<T, RoundHalfToEven>);
}

}  // namespace tftrim
