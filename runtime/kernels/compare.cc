// EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER and GREATER_EQUAL.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/binary.h"
#include "kernels/support/elementwise/plain_or_quantized.h"
#include "kernels/support/movement/strings.h"

namespace tftrim {
namespace {

constexpr auto kEqual = [](auto a, auto b) { return a == b; };
constexpr auto kNotEqual = [](auto a, auto b) { return a != b; };
constexpr auto kLess = [](auto a, auto b) { return a < b; };
constexpr auto kLessEqual = [](auto a, auto b) { return a <= b; };
constexpr auto kGreater = [](auto a, auto b) { return a > b; };
constexpr auto kGreaterEqual = [](auto a, auto b) { return a >= b; };

template <class T, auto kHolds>
struct Compare : Broadcasting {
  Status Invoke(Node& node) const {
    if constexpr (kSame<T, f32> || kSame<T, i32>) {
      broadcast.MapInLanes<T, T, bool>(node, kHolds);
    } else if constexpr (kSame<T, bool>) {
      broadcast.Map<u8, u8, bool>(node, [](u8 a, u8 b) { return kHolds(a != 0, b != 0); });
    } else {
      broadcast.Map<T, T, bool>(node, [](T a, T b) { return kHolds(Widen(a), Widen(b)); });
    }
    return kTfLiteOk;
  }
};

// As in TensorFlow Lite, the real values are rounded to steps of 1/256 and then compared. For
// scales from 1 up its own kernel overflows a shift and finds all values equal; this one does not.
template <class T, auto kHolds>
struct CompareReal : Broadcasting {
  static auto Rounder(const Tensor& operand) {
    return [zero = operand.params.zero_point, to_real = Multiplier::Of(operand.params.scale)](
               T value) { return to_real.Scale((value - zero) << 8); };
  }

  Status Invoke(Node& node) const {
    const auto first = Rounder(node.input(0)), second = Rounder(node.input(1));
    broadcast.Map<T, T, bool>(node, [=](T a, T b) { return kHolds(first(a), second(b)); });
    return kTfLiteOk;
  }
};

template <class T, auto kHolds>
using CompareNarrow = PlainOrQuantized<Compare<T, kHolds>, CompareReal<T, kHolds>>;

template <bool kWantsSame>
struct CompareStrings : Broadcasting {
  Status Invoke(Node& node) const {
    const Tensor &a = node.input(0), &b = node.input(1);
    TFTRIM_TRY(RequireStrings(node, a));
    TFTRIM_TRY(RequireStrings(node, b));
    bool* output = node.output(0).as<bool>();
    Broadcast::Cursor cursor{};
    for (int row = 0; row < broadcast.rows(); ++row, broadcast.NextRow(cursor)) {
      for (int i = 0; i < broadcast.row_length(); ++i) {
        *output++ = kWantsSame == SameText(StringAt(a, cursor.operand[0] + i * broadcast.step(0)),
                                           StringAt(b, cursor.operand[1] + i * broadcast.step(1)));
      }
    }
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_compare) {
  TFTRIM_KERNEL(EQUAL, 5, "T, T -> bool", (f16, f32, i32, i64, bool), Compare<T, kEqual>);
  TFTRIM_KERNEL(EQUAL, 5, "T, T -> bool", (i8, u8, i16), CompareNarrow<T, kEqual>);
  TFTRIM_KERNEL(EQUAL, 5, "T, T -> bool", (str), CompareStrings<true>);
  TFTRIM_KERNEL(NOT_EQUAL, 4, "T, T -> bool", (f16, f32, i32, i64, bool), Compare<T, kNotEqual>);
  TFTRIM_KERNEL(NOT_EQUAL, 4, "T, T -> bool", (i8, u8, i16), CompareNarrow<T, kNotEqual>);
  TFTRIM_KERNEL(NOT_EQUAL, 4, "T, T -> bool", (str), CompareStrings<false>);
  // TensorFlow Lite orders int16 values as they are stored, quantized or not.
  TFTRIM_KERNEL(LESS, 3, "T, T -> bool", (f16, bf16, f32, i16, i32, i64), Compare<T, kLess>);
  TFTRIM_KERNEL(LESS, 3, "T, T -> bool", (i8, u8), CompareNarrow<T, kLess>);
  TFTRIM_KERNEL(LESS_EQUAL, 2, "T, T -> bool", (f16, f32, i16, i32, i64), Compare<T, kLessEqual>);
  TFTRIM_KERNEL(LESS_EQUAL, 2, "T, T -> bool", (i8, u8), CompareNarrow<T, kLessEqual>);
  TFTRIM_KERNEL(GREATER, 3, "T, T -> bool", (f16, bf16, f32, i16, i32, i64), Compare<T, kGreater>);
  TFTRIM_KERNEL(GREATER, 3, "T, T -> bool", (i8, u8), CompareNarrow<T, kGreater>);
  TFTRIM_KERNEL(GREATER_EQUAL, 3, "T, T -> bool", (f16, f32, i16, i32, i64),
                Compare<T, kGreaterEqual>);
  TFTRIM_KERNEL(GREATER_EQUAL, 3, "T, T -> bool", (i8, u8), CompareNarrow<T, kGreaterEqual>);
}

}  // namespace tftrim
