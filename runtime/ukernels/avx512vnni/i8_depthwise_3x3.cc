#include "ukernels/avx512/simd.h"
#include "ukernels/generic/depthwise_3x3_row.h"
#include "ukernels/generic/wide_scaler.h"

namespace tftrim {
namespace {

struct VnniQuad {
  using Bytes = Vector<uint8_t, 64>;
  using I32 = Avx512::I32;
  using Scaler = WideScaler<Avx512>;
  static constexpr bool kHasMasks = true;

  TFTRIM_INLINE static __mmask64 FirstBytes(int count) { return ~uint64_t{0} >> (64 - count); }
  TFTRIM_INLINE static Bytes LoadBytes(const uint8_t* from, int count) {
    return BitsAs<Bytes>(_mm512_maskz_loadu_epi8(FirstBytes(count), from));
  }
  TFTRIM_INLINE static void StoreBytes(uint8_t* to, __m512i bytes, int count) {
    _mm512_mask_storeu_epi8(to, FirstBytes(count), bytes);
  }

  TFTRIM_INLINE static void Interleave(Bytes first, Bytes second, Bytes third, I32* quarters) {
    const auto a = BitsAs<__m512i>(first), b = BitsAs<__m512i>(second), c = BitsAs<__m512i>(third);
    const __m512i upper[] = {_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)};
    const __m512i lower[] = {_mm512_unpacklo_epi8(c, c), _mm512_unpackhi_epi8(c, c)};
    TFTRIM_UNROLLED
    for (int half = 0; half < 2; ++half) {
      quarters[2 * half] = BitsAs<I32>(_mm512_unpacklo_epi16(upper[half], lower[half]));
      quarters[2 * half + 1] = BitsAs<I32>(_mm512_unpackhi_epi16(upper[half], lower[half]));
    }
  }

  TFTRIM_INLINE static I32 Dot(I32 sum, I32 inputs, I32 weights) {
    return BitsAs<I32>(_mm512_dpbusd_epi32(BitsAs<__m512i>(sum), BitsAs<__m512i>(inputs),
                                           BitsAs<__m512i>(weights)));
  }

  template <class Use>
  TFTRIM_INLINE static void WithScalers(const int32_t* block, const I8Depthwise3x3::Params& params,
                                        Use use) {
    // Packing saturates to signed bytes, so unsigned outputs are 128 lower until the end.
    const int offset = 128 * params.output_is_unsigned;
    const Requantization& how = params.output;
    const __m512i zero_point = _mm512_set1_epi16(how.zero_point - offset),
                  flip = _mm512_set1_epi8(offset);
    const __m512i low = _mm512_set1_epi8(how.low - offset),
                  high = _mm512_set1_epi8(how.high - offset);
    const auto use_packed = [&](auto scaler_of) TFTRIM_INLINED {
      const auto quarter = [&](int q) TFTRIM_INLINED {
        return scaler_of(Load<I32>(block + I8Depthwise3x3::kSignificands * 64 + q * 16),
                         Load<I32>(block + I8Depthwise3x3::kExponents * 64 + q * 16));
      };
      const decltype(quarter(0)) scale[] = {quarter(0), quarter(1), quarter(2), quarter(3)};
      use([&](const I32* sums) TFTRIM_INLINED {
        const auto half = [&](int q) TFTRIM_INLINED {
          const __m512i words = _mm512_packs_epi32(BitsAs<__m512i>(scale[q](sums[q])),
                                                   BitsAs<__m512i>(scale[q + 1](sums[q + 1])));
          return _mm512_adds_epi16(words, zero_point);
        };
        return _mm512_min_epi8(_mm512_max_epi8(_mm512_packs_epi16(half(0), half(2)), low), high) ^
               flip;
      });
    };
    if (how.is_rectifying) return use_packed(Scaler::Rectifying);
    use_packed(Scaler::General);
  }
};

}  // namespace

template <>
I8Depthwise3x3 Microkernels<I8Depthwise3x3, kAvx512Vnni>() {
  // With fewer channels, most of each vector would be spare.
  return {64, 17, true, true, Depthwise3x3Row<VnniQuad>::Run};
}

}  // namespace tftrim
