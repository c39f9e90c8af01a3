// SOFTMAX and LOG_SOFTMAX.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/widening.h"
#include "kernels/support/loops/combiners.h"
#include "kernels/support/loops/rows.h"
#include "kernels/support/numbers/float_math.h"
#include "kernels/support/numbers/lookup_table.h"
#include "kernels/support/numbers/portable_math.h"
#include "kernels/support/numbers/q_format.h"
#include "kernels/support/quantization/quantization.h"
#include "ukernels/f32_softmax.h"

namespace tftrim {
namespace {

template <class T>
[[gnu::always_inline]] inline T LargestOf(const T* row, int length) {
  return FoldRow<Largest>(kFiniteIdentity<Largest, T>, row, length);
}

struct Softmax : RowByRow {
  static Status Invoke(Node& node) {
    Compute(node, node.input(0).as<f32>(), node.output(0).as<f32>());
    return kTfLiteOk;
  }

  static void Compute(const Node& node, const f32* inputs, f32* outputs) {
    const f32 beta = node.params<TfLiteSoftmaxParams>().beta;
    const auto run = ChooseMicrokernels<F32Softmax>(node.cpu_features()).run;
    const int length = node.input(0).last_dim();
    node.ParallelFor(node.input(0).count() / length, [&](int begin, int end, int) {
      for (int at = begin * length; at < end * length; at += length) {
        if (beta >= 0) {
          run(inputs + at, outputs + at, length, beta);
        } else {
          for (int i = at; i < at + length; ++i) outputs[i] = -inputs[i];
          run(outputs + at, outputs + at, length, -beta);
        }
      }
    });
  }
};

struct LogSoftmax : RowByRow {
  static Status Invoke(Node& node) {
    return ForEachRow<f32>(node, [](const f32* input, f32* output, int length) {
      const f32 peak = LargestOf(input, length);
      MapInLanes(input, output, length, [=](f32 value) { return FloatExp(value - peak); });
      const f32 log_sum = logf(FoldRow<Plus>(0.0f, output, length));
      MapInLanes(input, output, length, [=](f32 value) { return value - peak - log_sum; });
    });
  }
};

inline Status RequireSoftmaxInput(const Node& node, f32 beta) {
  TFTRIM_REQUIRE(node, beta >= 0, "beta must not be negative");
  return RequireQuantized(node, node.input(0));
}

// An 8-bit value lies at most 255 steps below its row's peak, so its exponential is looked up.
struct ExponentialTable {
  static constexpr int kExponentBits = 5;  // exponents are Q5
  static constexpr int kSumBits = 12;      // sums are Q12, but stored in 64 bits

  Status Prepare(Node& node, f32 beta) {
    TFTRIM_TRY(RequireSoftmaxInput(node, beta));
    const f64 step = f64{beta} * node.input(0).params.scale * (1 << (31 - kExponentBits));
    to_exponent = Multiplier::Of(Min<f64>(step, INT32_MAX));
    reach = q::Constant(31, kExponentBits) >> Max(to_exponent.exponent, 0);
    for (int drop = 0; drop < 256; ++drop) {
      by_drop[drop] = drop > reach ? 0 : q::ExpOfNegative(to_exponent.Scale(-drop), kExponentBits);
    }
    return RowByRow::Prepare(node);
  }

  template <class T>
  u64 Sum(const T* row, int length, T peak) const {
    u64 sum = 0;
    for (int i = 0; i < length; ++i) sum += RoundingShiftRight(by_drop[peak - row[i]], kSumBits);
    return sum;
  }

  Multiplier to_exponent;
  i32 reach;  // beyond this drop the exponent could overflow, and the value counts for nothing
  i32 by_drop[256];
};

template <class T, class Out>
struct Softmax8 {
  Status Prepare(Node& node) {
    // As in TensorFlow Lite, other outputs get the same steps whatever they declare.
    if constexpr (kSame<Out, i8>) TFTRIM_TRY(RequireOutputSteps(node, 256, -128));
    return table.Prepare(node, node.params<TfLiteSoftmaxParams>().beta);
  }

  Status Invoke(Node& node) const {
    return RowByRow::ForEachRow<T, Out>(node, [this](const T* input, Out* output, int length) {
      const T peak = LargestOf(input, length);
      const Multiplier share = q::Reciprocal(table.Sum(input, length, peak), 31 - table.kSumBits);
      const int shift = 31 - 8 * static_cast<int>(sizeof(Out)) - share.exponent;
      for (int i = 0; i < length; ++i) {
        const i64 product = q::Product(share.significand, table.by_drop[peak - input[i]]);
        output[i] = Saturate<Out>((((product >> (shift - 1)) + 1) >> 1) + kLowest<Out>);
      }
    });
  }

  ExponentialTable table;
};

// Interpolates e^x on [-10, 0] and 1 / (1 + x) on [0, 1], giving both with 15 fraction bits.
struct Softmax16 {
  Status Prepare(Node& node) {
    const f32 beta = node.params<TfLiteSoftmaxParams>().beta;
    TFTRIM_TRY(RequireSoftmaxInput(node, beta));
    TFTRIM_TRY(RequireOutputSteps(node, 32768, 0));
    constexpr f64 kSteps = UINT16_MAX;
    exponential.Sample(10 / kSteps, INT16_MAX, 2 / kSteps, 0, PortableExp);
    reciprocal.Sample(1 / kSteps, INT16_MIN, 2 / kSteps, 0, [](f64 x) { return 1 / (1 + x); });
    to_exponent = Multiplier::Of(node.input(0).params.scale * beta / (10 / kSteps));
    return RowByRow::Prepare(node);
  }

  Status Invoke(Node& node) const {
    return RowByRow::ForEachRow<i16>(node, [this](const i16* input, i16* output, int length) {
      const i16 peak = LargestOf(input, length);
      for (int i = 0; i < length; ++i) {
        output[i] = exponential(Saturate<i16>(to_exponent.Scale(input[i] - peak) + INT16_MAX));
      }
      // The sum is (1 + x) * 2^power, and `normal` is 1 + x with 16 fraction bits.
      const i64 sum = FoldRow<Plus>(i64{0}, output, length);
      const int power = 63 - __builtin_clzll(sum);
      const i64 normal = ((sum << 17 >> power) + 1) >> 1;
      const i32 share = reciprocal(Saturate<i16>(normal - (1 << 16) + INT16_MIN));
      for (int i = 0; i < length; ++i) {
        output[i] = Saturate<i16>(((i64{output[i] * share} >> (power - 1)) + 1) >> 1);
      }
    });
  }

  LookupTable<i16> exponential, reciprocal;
  Multiplier to_exponent;
};

template <class T>
struct LogSoftmax8 {
  static constexpr int kExponentBits = ExponentialTable::kExponentBits;
  static constexpr int kOutputFractionBits = 4;

  Status Prepare(Node& node) {
    TFTRIM_TRY(RequireOutputSteps(node, 1 << kOutputFractionBits, kHighest<T>));
    TFTRIM_TRY(table.Prepare(node, 1));
    const auto [significand, exponent] = table.to_exponent;
    to_steps = Multiplier::Of(static_cast<f64>(i64{1} << (31 - exponent)) / significand);
    return kTfLiteOk;
  }

  Status Invoke(Node& node) const {
    return RowByRow::ForEachRow<T>(node, [this](const T* input, T* output, int length) {
      const T peak = LargestOf(input, length);
      const i32 log_sum = LogOfSum(table.Sum(input, length, peak));
      // From this drop on, subtracting the logarithm could overflow.
      const i32 cutoff = Min(table.reach + 1, -to_steps.Scale(log_sum + INT32_MIN));
      for (int i = 0; i < length; ++i) {
        const i32 drop = peak - input[i];
        const i32 steps = RoundingShiftRight(table.to_exponent.Scale(-drop) - log_sum,
                                             31 - kExponentBits - kOutputFractionBits);
        output[i] = drop < cutoff ? Saturate<T>(steps + kHighest<T>) : kLowest<T>;
      }
    });
  }

  static i32 LogOfSum(u64 sum) {
    const int excess = Max(33 - __builtin_clzll(sum), 0);
    return q::Log(static_cast<i32>(sum >> excess), ExponentialTable::kSumBits + excess,
                  kExponentBits);
  }

  ExponentialTable table;
  Multiplier to_steps;
};

}  // namespace

TFTRIM_MODULE(kernels_softmax) {
  TFTRIM_KERNEL(SOFTMAX, 4, "T -> T", (f32), Softmax);
  TFTRIM_KERNEL(SOFTMAX, 4, "T -> T", (f16, bf16), OnHalves<Softmax, T>);
  TFTRIM_KERNEL(SOFTMAX, 4, "T -> T", (i8, u8), Softmax8<T, T>);
  TFTRIM_KERNEL(SOFTMAX, 4, "T -> i16", (i8, u8), Softmax8<T, i16>);
  TFTRIM_KERNEL(SOFTMAX, 4, "T -> T", (i16), Softmax16);
  TFTRIM_KERNEL(LOG_SOFTMAX, 2, "T -> T", (f32), LogSoftmax);
  TFTRIM_KERNEL(LOG_SOFTMAX, 2, "T -> T", (i8, u8), LogSoftmax8<T>);
}

}  // namespace tftrim
