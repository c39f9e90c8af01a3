#pragma once

#include "ukernels/generic/depthwise_row.h"
#include "ukernels/i8_depthwise.h"

namespace tftrim {

// `Product` gives `Operand`, a vector wide enough for 9-bit values; `Weights(int16 vector)`;
// `MultiplyAdd(sum, weights, input)`; and `kPixels`.
template <class Simd, class Scaler, class Product>
struct I8DepthwiseMath : Product {
  static constexpr int kLanes = Scaler::kLanes;
  static constexpr bool kHasMasks = Simd::kHasMasks;
  using Row = I8Depthwise::Row;
  using Sum = Vector<int32_t, kLanes>;
  using Operand = typename Product::Operand;

  explicit I8DepthwiseMath(const I8Depthwise::Params& params) : params(params) {}

  TFTRIM_INLINE static Sum LoadBias(const int32_t* from, int lanes) {
    return Simd::template LoadFirst<int32_t, kLanes>(from, lanes);
  }
  TFTRIM_INLINE static Operand LoadWeights(const int16_t* from, int lanes) {
    return Product::Weights(Simd::template LoadFirst<int16_t, kLanes>(from, lanes));
  }
  TFTRIM_INLINE Operand LoadInput(const uint8_t* from, int lanes) const {
    using Signed = Vector<int8_t, kLanes>;
    const auto bytes = Simd::template LoadFirst<uint8_t, kLanes>(from, lanes) ^ params.flip;
    return Convert<Operand>(BitsAs<Signed>(bytes)) -
           Convert<Operand>(Signed(params.input_zero_point));
  }

  TFTRIM_INLINE Operand Repeat(uint8_t input) const {
    return static_cast<int16_t>(static_cast<int8_t>(input ^ params.flip) - params.input_zero_point);
  }

  template <class Use>
  TFTRIM_INLINE void Finish(int channel, Use use) const {
    Scaler::With(params.output, channel, [&](auto scale) TFTRIM_INLINED {
      use([&](uint8_t* to, Sum sum, int lanes)
              TFTRIM_INLINED { Simd::StoreFirst(to, scale(sum), lanes); });
    });
  }

  I8Depthwise::Params params;
};

}  // namespace tftrim
