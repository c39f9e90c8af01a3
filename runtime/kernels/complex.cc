// REAL, IMAG and COMPLEX_ABS.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/unary.h"

namespace tftrim {
namespace {

constexpr auto kReal = [](auto z) { return z.re; };
constexpr auto kImaginary = [](auto z) { return z.im; };

constexpr auto kMagnitude = []<class T>(T z) -> f64 {
  const f64 a = __builtin_fabs(z.re), b = __builtin_fabs(z.im);
  if (a == kHighest<f64> || b == kHighest<f64>) return kHighest<f64>;
  // Keeps the squares of doubles in range; those of floats always are.
  const f64 unit = kSame<T, c128> && Max(a, b) > 0 ? Max(a, b) : 1;
  return unit * sqrt((a / unit) * (a / unit) + (b / unit) * (b / unit));
};

template <class T, auto kFunction>
struct ToReal : Elementwise {
  static Status Invoke(Node& node) { return MapElements<T, decltype(T::re)>(node, kFunction); }
};

}  // namespace

TFTRIM_MODULE(kernels_complex) {
  TFTRIM_KERNEL(REAL, 1, "T -> f32", (c64), ToReal<T, kReal>);
  TFTRIM_KERNEL(REAL, 1, "T -> f64", (c128), ToReal<T, kReal>);
  TFTRIM_KERNEL(IMAG, 1, "T -> f32", (c64), ToReal<T, kImaginary>);
  TFTRIM_KERNEL(IMAG, 1, "T -> f64", (c128), ToReal<T, kImaginary>);
  TFTRIM_KERNEL(COMPLEX_ABS, 1, "T -> f32", (c64), ToReal<T, kMagnitude>);
  TFTRIM_KERNEL(COMPLEX_ABS, 1, "T -> f64", (c128), ToReal<T, kMagnitude>);
}

}  // namespace tftrim
