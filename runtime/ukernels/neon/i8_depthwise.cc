#include "ukernels/generic/i8_depthwise_math.h"
#include "ukernels/neon/scaler.h"

namespace tftrim {
namespace {

struct WideningProduct {
  using Operand = Vector<int16_t, NeonScaler::kLanes>;
  using Wide = NeonScaler::I32;
  static constexpr int kPixels = Neon::kRegisters / 4;

  TFTRIM_INLINE static Operand Weights(Operand weights) { return weights; }
  TFTRIM_INLINE static Wide MultiplyAdd(Wide sum, Operand weights, Operand input) {
    return sum + Convert<Wide>(weights) * Convert<Wide>(input);
  }
};

}  // namespace

template <>
I8Depthwise Microkernels<I8Depthwise, kBaseline>() {
  return DepthwiseSet<I8Depthwise, I8DepthwiseMath<Neon, NeonScaler, WideningProduct>>();
}

}  // namespace tftrim
