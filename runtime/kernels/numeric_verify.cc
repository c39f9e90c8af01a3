// The op with which the quantization debugger compares a quantized tensor and its float twin.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/unary.h"
#include "kernels/support/options/flexbuffer.h"

namespace tftrim {
namespace {

// Gives their difference. With `log_if_failed`, one of more than `tolerance` steps is an error.
template <class T>
struct NumericVerify {
  static constexpr f32 kLeastTolerance = 0.1f;

  Status Prepare(Node& node) {
    const Tensor& input = node.input(0);
    if constexpr (!kSame<T, f16>) TFTRIM_TRY(RequireQuantized(node, input));
    TFTRIM_REQUIRE(node, input.count() == node.input(1).count(), "the inputs' sizes must match");
    const CustomOptions options(node);
    const f32 tolerance = static_cast<f32>(options.Real("tolerance"));
    const bool is_strict = options.Integer("log_if_failed") && tolerance >= kLeastTolerance;
    limit = is_strict ? tolerance * input.params.scale : kHighest<f32>;
    return node.ResizeOutput(0, input.shape());
  }

  static f32 RealAt(const Tensor& input, int index) {
    if constexpr (kSame<T, f16>) {
      return Widen(input.as<f16>()[index]);
    } else {
      return input.params.scale * (input.as<T>()[index] - input.params.zero_point);
    }
  }

  Status Invoke(Node& node) const {
    for (int i = 0, count = node.input(0).count(); i < count; ++i) {
      const f32 difference = RealAt(node.input(0), i) - node.input(1).as<f32>()[i];
      TFTRIM_REQUIRE(node, !(__builtin_fabsf(difference) > limit),
                     "element %d is further from its float value than the tolerance allows", i);
      node.output(0).as<f32>()[i] = difference;
    }
    return kTfLiteOk;
  }

  f32 limit;
};

}  // namespace

TFTRIM_MODULE(kernels_numeric_verify) {
  TFTRIM_KERNEL(CUSTOM("NumericVerify"), 1, "T, f32 -> f32", (i8, u8, i16, f16), NumericVerify<T>);
}

}  // namespace tftrim
