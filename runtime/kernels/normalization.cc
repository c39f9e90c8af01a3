// L2_NORMALIZATION and LOCAL_RESPONSE_NORMALIZATION.
#include "kernels/kernel.h"
#include "kernels/support/loops/combiners.h"
#include "kernels/support/loops/rows.h"
#include "kernels/support/numbers/q_format.h"
#include "kernels/support/quantization/quantization.h"

namespace tftrim {
namespace {

struct L2Rows : RowByRow {
  static Status Prepare(Node& node) {
    TFTRIM_REQUIRE(node, node.params<TfLiteL2NormParams>().activation == kTfLiteActNone,
                   "there must be no fused activation");
    return RowByRow::Prepare(node);
  }
};

struct L2Normalization : L2Rows {
  static Status Invoke(Node& node) {
    return ForEachRow<f32>(node, [](const f32* input, f32* output, int length) {
      constexpr f32 kSmallestNorm = 1e-6f;
      MapInLanes(input, output, length, [](f32 value) { return value * value; });
      const f32 norm = Max(sqrtf(FoldRow<Plus>(0.0f, output, length)), kSmallestNorm);
      MapInLanes(input, output, length, [=](f32 value) { return value / norm; });
    });
  }
};

// The input's scale cancels out.
template <class T>
struct QuantizedL2Normalization : L2Rows {
  static constexpr int kFractionBits = 7;
  static constexpr int kOutputZero = kLowest<T> + 128;

  static Status Prepare(Node& node) {
    TFTRIM_TRY(RequireOutputSteps(node, 1 << kFractionBits, kOutputZero));
    return L2Rows::Prepare(node);
  }

  static Status Invoke(Node& node) {
    const i32 zero = node.input(0).params.zero_point;
    return ForEachRow<T>(node, [=](const T* input, T* output, int length) {
      i32 squares = 0;
      for (int i = 0; i < length; ++i) squares += (input[i] - zero) * (input[i] - zero);
      Multiplier to_unit = q::InverseSquareRoot(squares);
      // TensorFlow Lite rounds the two types at different points.
      constexpr int kShiftBefore = kSame<T, u8> ? kFractionBits : 0;
      to_unit.exponent += kFractionBits - kShiftBefore;
      for (int i = 0; i < length; ++i) {
        output[i] = Saturate<T>(to_unit.Scale((input[i] - zero) << kShiftBefore) + kOutputZero);
      }
    });
  }
};

struct LocalResponseNormalization : RowByRow {
  static Status Invoke(Node& node) {
    const auto& params = node.params<TfLiteLocalResponseNormParams>();
    TFTRIM_REQUIRE(node, params.radius >= 0, "the radius must not be negative");
    return ForEachRow<f32>(node, [&](const f32* input, f32* output, int length) {
      for (int i = 0; i < length; ++i) {
        const int last = i + Min(params.radius, length - 1 - i);
        f32 squares = 0;
        for (int j = Max(i - params.radius, 0); j <= last; ++j) squares += input[j] * input[j];
        output[i] = input[i] * powf(params.bias + params.alpha * squares, -params.beta);
      }
    });
  }
};

}  // namespace

TFTRIM_MODULE(kernels_normalization) {
  TFTRIM_KERNEL(L2_NORMALIZATION, 2, "T -> T", (f32), L2Normalization);
  TFTRIM_KERNEL(L2_NORMALIZATION, 2, "T -> T", (i8, u8), QuantizedL2Normalization<T>);
  TFTRIM_KERNEL(LOCAL_RESPONSE_NORMALIZATION, 1, "T -> T", (f32), LocalResponseNormalization);
}

}  // namespace tftrim
