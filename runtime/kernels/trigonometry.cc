// SIN, COS and ATAN2.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/binary.h"
#include "kernels/support/elementwise/unary.h"

namespace tftrim {
namespace {

constexpr auto kAngle = []<class T>(T y, T x) {
  if constexpr (kSame<T, f64>) {
    return atan2(y, x);
  } else {
    return atan2f(y, x);
  }
};

}  // namespace

TFTRIM_MODULE(kernels_trigonometry) {
  TFTRIM_KERNEL(SIN, 2, "T -> T", (f16, bf16, f32), Unary<T, sinf>);
  TFTRIM_KERNEL(COS, 2, "T -> T", (f16, bf16, f32), Unary<T, cosf>);
  TFTRIM_KERNEL(ATAN2, 1, "T, T -> T", (f16, bf16, f32, f64), Binary<T, kAngle>);
}

}  // namespace tftrim
