// StableHLO's ops on two inputs of one shape: ADD, MULTIPLY, MAXIMUM, MINIMUM, AND and SHIFT_LEFT.
// They take integers as they are stored, whatever their quantization.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/element_function.h"

namespace tftrim {
namespace {

template <class T, int kOp>
T Combine(T a, T b) {
  if constexpr (kOp == kTfLiteBuiltinStablehloAnd) {
    return a & b;
  } else if constexpr (kOp == kTfLiteBuiltinStablehloShiftLeft) {
    return static_cast<u32>(b) < 32 ? static_cast<u32>(a) << b : 0;
  } else {
    return ApplyToPair(FunctionOfOp(kOp), a, b);
  }
}

template <class T, int kOp>
struct Pairwise {
  static constexpr int kTraits = kElementwise;

  static Status Prepare(Node& node) {
    const Shape shape = node.input(0).shape();
    TFTRIM_REQUIRE(node, node.input(1).shape() == shape, "the inputs must have one shape");
    return node.ResizeOutput(0, shape);
  }

  static Status Invoke(Node& node) {
    const Stored<T>*a = node.input(0).as<Stored<T>>(), *b = node.input(1).as<Stored<T>>();
    T* output = node.output(0).as<T>();
    for (int i = 0, count = node.output(0).count(); i < count; ++i) {
      output[i] = Combine<T, kOp>(a[i], b[i]);
    }
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_stablehlo_elementwise) {
  TFTRIM_KERNEL(STABLEHLO_ADD, 1, "T, T -> T",
                (f16, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, bool),
                Pairwise<T, kTfLiteBuiltinStablehloAdd>);
  TFTRIM_KERNEL(STABLEHLO_MULTIPLY, 1, "T, T -> T",
                (f16, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, bool),
                Pairwise<T, kTfLiteBuiltinStablehloMultiply>);
  TFTRIM_KERNEL(STABLEHLO_MAXIMUM, 1, "T, T -> T",
                (f16, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, bool),
                Pairwise<T, kTfLiteBuiltinStablehloMaximum>);
  TFTRIM_KERNEL(STABLEHLO_MINIMUM, 1, "T, T -> T",
                (f16, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, bool),
                Pairwise<T, kTfLiteBuiltinStablehloMinimum>);
  TFTRIM_KERNEL(STABLEHLO_AND, 1, "T, T -> T", (i8, i16, i32, i64, u8, u16, u32, u64, bool),
                Pairwise<T, kTfLiteBuiltinStablehloAnd>);
  TFTRIM_KERNEL(STABLEHLO_SHIFT_LEFT, 1, "T, T -> T", (i8, i16, i32),
                Pairwise<T, kTfLiteBuiltinStablehloShiftLeft>);
}

}  // namespace tftrim
