// GELU: x times the normal distribution function of x, or a tanh that is close to it.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/curve.h"
#include "kernels/support/numbers/float_math.h"
#include "kernels/support/numbers/portable_math.h"

namespace tftrim {
namespace {

constexpr f32 kRootOfHalf = 0.70710678f;

bool IsApproximate(const Node& node) { return node.params<TfLiteGeluParams>().approximate; }

[[gnu::always_inline]] inline f32 TanhArgument(f32 x) {
  constexpr f32 kRootOfTwoOverPi = 0.79788456f;
  return kRootOfTwoOverPi * (x + 0.044715f * x * x * x);
}

[[gnu::always_inline]] inline f32 ExactGelu(f32 x) {
  return 0.5f * x * FloatErfc(x * -kRootOfHalf);
}

[[gnu::always_inline]] inline f32 ApproximateGelu(f32 x) {
  return x * FloatLogistic(2 * TanhArgument(x));
}

template <class T>
struct Gelu : Elementwise {
  static Status Invoke(Node& node) {
    if constexpr (kSame<T, f32>) {
      return IsApproximate(node) ? ApplyCurve<Curve::kTanhGelu>(node)
                                 : ApplyCurve<Curve::kGelu>(node);
    } else {
      return IsApproximate(node) ? UnaryInLanes<T, ApproximateGelu>::Invoke(node)
                                 : UnaryInLanes<T, ExactGelu>::Invoke(node);
    }
  }
};

f32 SampleGelu(const Node& node, f32 x) {
  if (IsApproximate(node)) return 0.5f * x * (1 + static_cast<f32>(PortableTanh(TanhArgument(x))));
  return 0.5f * x * static_cast<f32>(PortableErfc(x * -kRootOfHalf));
}

}  // namespace

TFTRIM_MODULE(kernels_gelu) {
  TFTRIM_KERNEL(GELU, 3, "T -> T", (f16, bf16, f32), Gelu<T>);
  TFTRIM_KERNEL(GELU, 3, "T -> T", (i8, u8, i16), SampledUnary<T, SampleGelu>);
}

}  // namespace tftrim
