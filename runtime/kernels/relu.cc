// RELU, and its forms with other bounds.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/unary.h"

namespace tftrim {
namespace {

constexpr Range<f32> kAboveZero{0, kHighest<f32>};
constexpr Range<f32> kZeroToSix{0, 6};
constexpr Range<f32> kZeroToOne{0, 1};
constexpr Range<f32> kMinusOneToOne{-1, 1};

template <class T>
Status Clip(Node& node, Range<f32> bounds) {
  return MapWidenedInLanes<T>(node, [=](f32 x) { return bounds.Clamp(x); });
}

template <class T, const Range<f32>& kBounds>
struct Relu : Elementwise {
  static Status Invoke(Node& node) { return Clip<T>(node, kBounds); }
};

template <const Range<f32>& kBounds>
struct ClipSteps {
  static ClipSteps Of(const Node& node) {
    const TfLiteQuantizationParams centred{node.output(0).params.scale, 0};
    return {InputToOutput(node),
            {QuantizeValue(kBounds.low, centred), QuantizeValue(kBounds.high, centred)}};
  }
  i32 operator()(i32 steps) const { return bounds.Clamp(to_output.Scale(steps)); }

  Multiplier to_output;
  Range<i32> bounds;
};

template <class T, const Range<f32>& kBounds>
using QuantizedRelu = QuantizedUnary<T, ClipSteps<kBounds>>;

}  // namespace

TFTRIM_MODULE(kernels_relu) {
  TFTRIM_KERNEL(RELU, 3, "T -> T", (f16, bf16, f32), Relu<T, kAboveZero>);
  TFTRIM_KERNEL(RELU, 3, "T -> T", (i8, u8, i16), QuantizedRelu<T, kAboveZero>);
  TFTRIM_KERNEL(RELU6, 3, "T -> T", (f16, bf16, f32), Relu<T, kZeroToSix>);
  TFTRIM_KERNEL(RELU6, 3, "T -> T", (i8, u8, i16), QuantizedRelu<T, kZeroToSix>);
  TFTRIM_KERNEL(RELU_0_TO_1, 1, "T -> T", (f16, bf16, f32), Relu<T, kZeroToOne>);
  TFTRIM_KERNEL(RELU_0_TO_1, 1, "T -> T", (i8, u8), QuantizedRelu<T, kZeroToOne>);
  TFTRIM_KERNEL(RELU_N1_TO_1, 1, "T -> T", (f16, bf16, f32), Relu<T, kMinusOneToOne>);
  TFTRIM_KERNEL(RELU_N1_TO_1, 1, "T -> T", (i8, u8), QuantizedRelu<T, kMinusOneToOne>);
}

}  // namespace tftrim
