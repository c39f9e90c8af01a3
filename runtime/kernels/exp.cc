// EXP, LOG and ELU.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/unary.h"
#include "kernels/support/numbers/float_math.h"
#include "kernels/support/numbers/portable_math.h"

namespace tftrim {
namespace {

[[gnu::always_inline]] inline f32 Elu(f32 x) {
  const f32 below_zero = FloatExpm1(x);
  return x < 0 ? below_zero : x;
}

f32 SampleExp(const Node&, f32 x) { return PortableExp(x); }
f32 SampleElu(const Node&, f32 x) { return x < 0 ? PortableExpm1(x) : x; }

// Where there is no logarithm, it gives the lowest value of the output.
template <class T>
f32 SampleLog(const Node& node, f32 x) {
  const auto [scale, zero_point] = node.output(0).params;
  return x > 0 ? PortableLog(x) : (kLowest<T> - zero_point) * scale;
}

}  // namespace

TFTRIM_MODULE(kernels_exp) {
  TFTRIM_KERNEL(EXP, 2, "T -> T", (f16, bf16, f32), UnaryInLanes<T, FloatExp>);
  TFTRIM_KERNEL(EXP, 2, "T -> T", (i8, i16), SampledUnary<T, SampleExp>);
  TFTRIM_KERNEL(LOG, 2, "T -> T", (f16, bf16, f32), Unary<T, logf>);
  TFTRIM_KERNEL(LOG, 2, "T -> T", (i8, i16), SampledUnary<T, SampleLog<T>>);
  TFTRIM_KERNEL(ELU, 1, "T -> T", (f16, bf16, f32), UnaryInLanes<T, Elu>);
  TFTRIM_KERNEL(ELU, 1, "T -> T", (i8), SampledUnary<T, SampleElu>);
}

}  // namespace tftrim
