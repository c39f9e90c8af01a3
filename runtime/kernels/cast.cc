// CAST. Quantized values are converted as they are stored.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/unary.h"
#include "kernels/support/numbers/packed.h"

namespace tftrim {
namespace {

template <class To, class From>
[[gnu::always_inline]] inline To Convert(From value) {
  if constexpr (kSame<From, To>) {
    return value;
  } else if constexpr (kSame<From, c64>) {
    return Convert<To>(value.re);
  } else if constexpr (!kSame<From, Wide<From>>) {
    return Convert<To>(Widen(value));
  } else if constexpr (kSame<To, c64>) {
    return {static_cast<f32>(value), 0};
  } else if constexpr (!kIsFloat<From> || kIsFloat<Wide<To>> || kSame<To, bool>) {
    return Narrow<To>(static_cast<Wide<To>>(value));
  } else {
    // Out of range, TensorFlow 2.21 depends on the processor. This is what LiteRT settled on.
    return value == value ? TruncateSaturating<To>(value) : kHighest<To>;
  }
}

template <class From, class To>
struct Cast : Elementwise {
  static Status Invoke(Node& node) {
    if constexpr (kSame<From, bool>) {
      return MapElements<u8, To>(node, [](u8 byte) { return Convert<To>(byte != 0); });
    } else if constexpr (kSame<To, f32> && sizeof(From) <= sizeof(f32)) {
      return MapElementsInLanes<From, To>(
          node, [](From x) __attribute__((always_inline)) { return Convert<To>(x); });
    } else {
      return MapElements<From, To>(node, [](From x) { return Convert<To>(x); });
    }
  }
};

template <class To>
struct Unpack : Elementwise {
  static Status Invoke(Node& node) {
    const TfLiteType type = node.input(0).type;
    const auto at = type == kTfLiteInt2   ? Packed<i2>::At
                    : type == kTfLiteInt4 ? Packed<i4>::At
                                          : Packed<u4>::At;
    To* output = node.output(0).as<To>();
    for (int i = 0, count = node.input(0).count(); i < count; ++i) {
      output[i] = Convert<To>(at(node.input(0).as<u8>(), i));
    }
    return kTfLiteOk;
  }
};

template <class T>
struct Pack : Elementwise {
  static Status Invoke(Node& node) {
    const f32* input = node.input(0).as<f32>();
    Tensor& output = node.output(0);
    for (int i = 0, count = output.count(); i < count; ++i) {
      Packed<T>::Append(output.as<u8>(), i,
                        Packed<T>::kRange.Clamp(TruncateSaturating<i32>(input[i])));
    }
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_cast) {
  TFTRIM_KERNEL(CAST, 10, "T -> f16",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, f16>);
  TFTRIM_KERNEL(CAST, 10, "T -> bf16",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, bf16>);
  TFTRIM_KERNEL(CAST, 10, "T -> f32",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, f32>);
  TFTRIM_KERNEL(CAST, 10, "T -> f64",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, f64>);
  TFTRIM_KERNEL(CAST, 10, "T -> i8",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, i8>);
  TFTRIM_KERNEL(CAST, 10, "T -> u8",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, u8>);
  TFTRIM_KERNEL(CAST, 10, "T -> i16",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, i16>);
  TFTRIM_KERNEL(CAST, 10, "T -> u16",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, u16>);
  TFTRIM_KERNEL(CAST, 10, "T -> i32",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, i32>);
  TFTRIM_KERNEL(CAST, 10, "T -> u32",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, u32>);
  TFTRIM_KERNEL(CAST, 10, "T -> i64",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, i64>);
  TFTRIM_KERNEL(CAST, 10, "T -> bool",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, bool>);
  TFTRIM_KERNEL(CAST, 10, "T -> c64",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Cast<T, c64>);
  TFTRIM_KERNEL(CAST, 10, "i2|i4|u4 -> T",
                (f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, bool, c64), Unpack<T>);
  TFTRIM_KERNEL(CAST, 10, "f32 -> T", (i2, i4, u4), Pack<T>);
}

}  // namespace tftrim
