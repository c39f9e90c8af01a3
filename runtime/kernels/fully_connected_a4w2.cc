// FULLY_CONNECTED with a quant_spec, which names a scheme for quantizing the input as it passes.
// LiteRT has one: four-bit inputs, in blocks whose scales are powers of two, by two-bit weights.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/activation.h"
#include "kernels/support/numbers/half.h"
#include "kernels/support/numbers/packed.h"
#include "kernels/support/options/flexbuffer.h"
#include "kernels/support/products/bias.h"
#include "kernels/support/products/dense_layer.h"
#include "kernels/support/products/exact_dot.h"
#include "kernels/support/products/hybrid_activation.h"

namespace tftrim {
namespace {

constexpr int kBlock = 32;

// 2 to the ceil(log2(value)), with the logarithm rounded to a float as LiteRT's is: a value barely
// above a power of two gives that power.
f32 PowerOfTwoReaching(f32 value) {
  constexpr u32 kFraction = (1 << 23) - 1;
  const u32 bits = BitsOf(Max(value, __FLT_MIN__));
  const f32 below = FloatWithBits(bits & ~kFraction), exponent = static_cast<i32>(bits >> 23) - 127;
  const f64 excess = (bits & kFraction) * 0x1p-23 * 1.4426950408889634;
  return static_cast<f32>(exponent + excess) > exponent ? 2 * below : below;
}

struct A4W2Dense {
  Status Prepare(Node& node) {
    const CustomOptions spec(node);
    is_centred = spec.HasText("spec", "cint2_fp32_int4_e8m0_drq");
    TFTRIM_REQUIRE(node, is_centred || spec.HasText("spec", "int2_fp32_int4_e8m0_drq"),
                   "its quant_spec names no scheme that this runtime knows");
    const f64 dilation = spec.Real("act_dilation", -1);
    TFTRIM_REQUIRE(node, dilation >= 0 && dilation <= __FLT_MAX__,
                   "its quant_spec needs an act_dilation of 0 or more");
    reach = Packed<i4>::kRange.high + static_cast<f32>(dilation);
    TFTRIM_TRY(layer.Prepare(node));
    const Tensor& weights = node.input(1);
    TFTRIM_TRY(RequireBiasFor(node, node.optional_input(2), layer.units));
    TFTRIM_TRY(RequireQuantizedAlong(node, weights, 0));
    TFTRIM_REQUIRE(node, layer.depth % kBlock == 0 && !weights.sparsity && IsSymmetric(weights),
                   "its quant_spec needs dense, symmetric weights in whole blocks of 32");
    steps_at = node.RequestScratch(node.input(0).count(), sizeof(i16));
    scales_at = node.RequestScratch(node.input(0).count() / kBlock, sizeof(f32));
    return kTfLiteOk;
  }

  // Returns the block's scale.
  f32 QuantizeBlock(const f32* input, i16* steps) const {
    f32 largest = 0;
    for (int k = 0; k < kBlock; ++k) largest = Max(largest, __builtin_fabsf(input[k]));
    const f32 scale = largest / reach > 0 ? PowerOfTwoReaching(largest / reach) : 1;
    for (int k = 0; k < kBlock; ++k) {
      steps[k] = Packed<i4>::kRange.Clamp(TruncateSaturating<i32>(rintf(input[k] / scale)));
    }
    return scale;
  }

  f32 Multiply(const Node& node, int row, int unit) const {
    const Tensor& weights = node.input(1);
    f64 sum = 0;
    for (int k = 0; k < layer.depth; k += kBlock) {
      // Centred weights stand for a half more than they hold, so all are counted in halves.
      i16 halves[kBlock];
      for (int i = 0; i < kBlock; ++i) {
        halves[i] = 2 * Packed<i2>::At(weights.as<u8>(), unit * layer.depth + k + i) + is_centred;
      }
      const int at = row * layer.depth + k;
      const i64 dot = ExactDot(node.scratch<i16>(steps_at) + at, halves, kBlock);
      sum += 0.5 * static_cast<i32>(dot) * node.scratch<f32>(scales_at)[at / kBlock];
    }
    return static_cast<f32>(sum * ChannelScale(weights, unit));
  }

  Status Invoke(Node& node) const {
    for (int at = 0, count = node.input(0).count(); at < count; at += kBlock) {
      node.scratch<f32>(scales_at)[at / kBlock] =
          QuantizeBlock(node.input(0).as<f32>() + at, node.scratch<i16>(steps_at) + at);
    }
    const TfLiteFusedActivation activation = node.params<TfLiteFullyConnectedParams>().activation;
    const Range<f32> clamp = ActivationRange<f32>(activation);
    const f32* bias = FloatBiasFrom(node.optional_input(2));
    f32* output = node.output(0).as<f32>();
    node.ParallelFor(layer.units, [&](int begin, int end, int) {
      for (int unit = begin; unit < end; ++unit) {
        for (int row = 0; row < layer.rows; ++row) {
          output[row * layer.units + unit] =
              clamp.Clamp(Multiply(node, row, unit) + (bias ? bias[unit] : 0));
        }
      }
    });
    ApplyUnlessClamp(activation, output, node.output(0).count());
    return kTfLiteOk;
  }

  DenseLayer layer;
  bool is_centred;
  f32 reach;  // the most steps that a block's largest magnitude may come to, before it is clamped
  size_t steps_at;
  size_t scales_at;
};

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_a4w2) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "f32, a4w2 T, f32? -> f32", (i2), A4W2Dense);
}

}  // namespace tftrim
