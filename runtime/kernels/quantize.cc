// QUANTIZE and DEQUANTIZE.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/unary.h"
#include "kernels/support/numbers/packed.h"

namespace tftrim {
namespace {

// A resized tensor may no longer have the shape that its scales were made for.
Status RequireScaleForEachChannel(const Node& node, const Tensor& quantized) {
  const TfLiteAffineQuantization* affine = quantized.affine();
  if (!affine || affine->scale->size == 1) return kTfLiteOk;
  const int axis = affine->quantized_dimension;
  TFTRIM_REQUIRE(node, axis < quantized.rank(), "tensor '%s' has no axis %d", quantized.name, axis);
  return RequireQuantizedAlong(node, quantized, axis);
}

// Calls `function(first, count, params)` for each run of elements that share a scale.
template <class Function>
void ForEachRun(const Tensor& quantized, const Function& function) {
  const TfLiteAffineQuantization* affine = quantized.affine();
  const int count = quantized.count();
  const int channels = affine ? affine->scale->size : 1;
  const int first_inner_axis = channels > 1 ? affine->quantized_dimension + 1 : 0;
  const int run = quantized.shape().Product(first_inner_axis, quantized.rank());
  TfLiteQuantizationParams params = quantized.params;
  for (int first = 0, channel = 0; first < count; first += run) {
    if (affine) params = {ChannelScale(quantized, channel), ChannelZeroPoint(quantized, channel)};
    function(first, run, params);
    if (++channel == channels) channel = 0;
  }
}

template <class T, class Real>
struct Dequantize {
  static Status Prepare(Node& node) {
    TFTRIM_TRY(RequireScaleForEachChannel(node, node.input(0)));
    return Elementwise::Prepare(node);
  }

  static Status Invoke(Node& node) {
    const Tensor& input = node.input(0);
    Real* output = node.output(0).as<Real>();
    ForEachRun(input, [&](int first, int count, TfLiteQuantizationParams params) {
      const auto real = [=](i32 value) {
        return Narrow<Real>(params.scale * (value - params.zero_point));
      };
      if constexpr (kIsPacked<T>) {
        for (int i = first; i < first + count; ++i) {
          output[i] = real(Packed<T>::At(input.as<u8>(), i));
        }
      } else if constexpr (kSame<Real, f16>) {
        for (int i = first; i < first + count; ++i) output[i] = real(input.as<T>()[i]);
      } else {
        MapInParallel(node, input.as<T>() + first, output + first, count, real);
      }
    });
    return kTfLiteOk;
  }
};

struct WidenHalves : Elementwise {
  static Status Invoke(Node& node) {
    return MapElementsInLanes<f16, f32>(
        node, [](f16 x) __attribute__((always_inline)) { return Widen(x); });
  }
};

struct CopyHalves : Elementwise {
  static Status Invoke(Node& node) {
    return MapElements<f16>(node, [](f16 x) { return x; });
  }
};

// What QuantizeValue gives, clamped, without a call. NaN gives the lowest value.
auto Quantizer(TfLiteQuantizationParams params, Range<i32> range) {
  const f32 low = range.low - params.zero_point, high = range.high - params.zero_point;
  return [=](f32 value) {
    const f32 steps = Min(Max(low, value / params.scale), high);
    // Adding a whole half would carry the float just below one half up to 1.
    return static_cast<i32>(steps + __builtin_copysignf(0x1.fffffep-2f, steps)) + params.zero_point;
  };
}

template <class Real, class T>
struct Quantize {
  static Status Prepare(Node& node) {
    const TfLiteAffineQuantization* affine = node.output(0).affine();
    TFTRIM_REQUIRE(node, affine, "the output needs a scale");
    for (const int zero_point : Elements(affine->zero_point)) {
      TFTRIM_REQUIRE(node, zero_point == Saturate<i16>(zero_point), "a zero point is out of range");
    }
    TFTRIM_TRY(Elementwise::Prepare(node));
    return RequireScaleForEachChannel(node, node.output(0));
  }

  static Status Invoke(Node& node) {
    const Real* input = node.input(0).as<Real>();
    Tensor& output = node.output(0);
    ForEachRun(output, [&](int first, int count, TfLiteQuantizationParams params) {
      if constexpr (kIsPacked<T>) {
        const auto quantize = Quantizer(params, Packed<T>::kRange);
        for (int i = first; i < first + count; ++i) {
          Packed<T>::Append(output.as<u8>(), i, quantize(Widen(input[i])));
        }
      } else {
        const auto quantize = Quantizer(params, {kLowest<T>, kHighest<T>});
        MapInParallel(node, input + first, output.as<T>() + first, count,
                      [=](Real value) TFTRIM_IN_LANES { return quantize(Widen(value)); });
      }
    });
    return kTfLiteOk;
  }
};

struct Rescale {
  static Rescale Of(const Node& node) {
    return {Multiplier::Of(f64{node.input(0).params.scale} / node.output(0).params.scale)};
  }
  i32 operator()(i32 steps) const { return to_output.Scale(steps); }

  Multiplier to_output;
};

template <class From, class To>
using Requantize = QuantizedUnary<From, Rescale, To>;

}  // namespace

TFTRIM_MODULE(kernels_quantize) {
  TFTRIM_KERNEL(DEQUANTIZE, 10, "T -> f32", (i2, i4, u4, i8, u8, i16), Dequantize<T, f32>);
  TFTRIM_KERNEL(DEQUANTIZE, 10, "T -> f16", (i2, i4, u4, i8, u8, i16), Dequantize<T, f16>);
  TFTRIM_KERNEL(DEQUANTIZE, 10, "T -> f32", (f16), WidenHalves);
  TFTRIM_KERNEL(DEQUANTIZE, 10, "T -> f16", (f16), CopyHalves);
  TFTRIM_KERNEL(QUANTIZE, 6, "f32 -> T", (i4, u4, i8, u8, i16), Quantize<f32, T>);
  TFTRIM_KERNEL(QUANTIZE, 6, "f16 -> T", (i4, u4, i8, u8, i16), Quantize<f16, T>);
  TFTRIM_KERNEL(QUANTIZE, 6, "i8 -> T", (i8, u8, i16), Requantize<i8, T>);
  TFTRIM_KERNEL(QUANTIZE, 6, "u8 -> T", (i8, u8, i16), Requantize<u8, T>);
  TFTRIM_KERNEL(QUANTIZE, 6, "i16 -> T", (i8, i16, i32), Requantize<i16, T>);
  TFTRIM_KERNEL(QUANTIZE, 6, "i32 -> T", (i8, i16), Requantize<i32, T>);
}

}  // namespace tftrim
