#include "ukernels/f16_vectors.h"

#include "ukernels/generic/depthwise_row.h"
#include "ukernels/neon/simd.h"

namespace tftrim {
namespace {

template <class To, class From>
TFTRIM_INLINE void ConvertAll(const From* from, size_t count, To* to) {
  constexpr size_t kStep = 16;
  TFTRIM_ROLLED
  for (; count >= kStep; count -= kStep, from += kStep, to += kStep) {
    Store(to, Convert<Vector<To, kStep>>(Load<Vector<From, kStep>>(from)));
  }
  TFTRIM_ROLLED
  for (; count > 0; --count) *to++ = static_cast<To>(*from++);
}

void Narrow(const float* from, size_t count, TfLiteFloat16* to) {
  ConvertAll(from, count, reinterpret_cast<_Float16*>(to));
}

void Widen(const TfLiteFloat16* from, size_t count, float* to) {
  ConvertAll(reinterpret_cast<const _Float16*>(from), count, to);
}

struct HalfMath {
  using Row = F16Depthwise::Row;
  using Sum = float16x8_t;
  static constexpr int kLanes = 8;
  static constexpr int kPixels = 8;
  static constexpr bool kHasMasks = false;

  TFTRIM_INLINE static Sum LoadInput(const TfLiteFloat16* from, int) { return Load<Sum>(from); }
  TFTRIM_INLINE static Sum LoadBias(const TfLiteFloat16* from, int) { return Load<Sum>(from); }
  TFTRIM_INLINE static Sum LoadWeights(const TfLiteFloat16* from, int) { return Load<Sum>(from); }
  TFTRIM_INLINE static Sum Repeat(TfLiteFloat16 input) {
    return BitsAs<Sum>(vdupq_n_u16(input.data));
  }
  TFTRIM_INLINE static Sum MultiplyAdd(Sum sum, Sum weights, Sum input) {
    return vfmaq_f16(sum, weights, input);
  }

  template <class Use>
  TFTRIM_INLINE void Finish(int, Use use) const {
    const Sum low = vdupq_n_f16(params.low), high = vdupq_n_f16(params.high);
    use([=](TfLiteFloat16* to, Sum sum, int)
            TFTRIM_INLINED { Store(to, vminq_f16(vmaxq_f16(sum, low), high)); });
  }

  F16Depthwise::Params params;
};

}  // namespace

template <>
F16Convert Microkernels<F16Convert, kNeonFp16>() {
  return {Narrow, Widen};
}

template <>
F16Depthwise Microkernels<F16Depthwise, kNeonFp16>() {
  return DepthwiseSet<F16Depthwise, HalfMath>();
}

}  // namespace tftrim
