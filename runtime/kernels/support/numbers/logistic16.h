// The logistic function and tanh on 16-bit values, as TensorFlow's reference kernels interpolate
// them. Results are in steps of 2^-15.
#pragma once

#include "kernels/support/numbers/element_types.h"

namespace tftrim {

// Brings an input to the steps of 1 / (3 * 4096) that both functions take.
struct LogisticInput16 {
  i32 factor;
  i32 shift;

  // For an input in steps of 2^(bits - 12).
  static constexpr LogisticInput16 OfShift(int bits) { return {3 << bits, 0}; }

  static LogisticInput16 OfScale(f64 scale) {
    f64 factor = Min(scale * (3 * 4096), 65535.0);
    int shift = 0;
    for (; factor <= INT16_MAX / 2.0 && shift <= 30; factor *= 2) ++shift;
    return {static_cast<i32>(factor), shift};
  }

  i32 operator()(i16 value) const {
    return (value * factor + static_cast<i32>((1u << shift) >> 1)) >> shift;
  }
};

// Near 65536 / (1 + exp(-i / 24)). No formula gives the last digit, which exact results depend on,
// so the table is TensorFlow Lite's own (see NOTICE).
inline constexpr u16 kLogisticCurve[256] = {
    32768, 33451, 34133, 34813, 35493, 36169, 36843, 37513, 38180, 38841, 39498, 40149, 40794,
    41432, 42064, 42688, 43304, 43912, 44511, 45102, 45683, 46255, 46817, 47369, 47911, 48443,
    48964, 49475, 49975, 50464, 50942, 51409, 51865, 52311, 52745, 53169, 53581, 53983, 54374,
    54755, 55125, 55485, 55834, 56174, 56503, 56823, 57133, 57433, 57724, 58007, 58280, 58544,
    58800, 59048, 59288, 59519, 59743, 59959, 60168, 60370, 60565, 60753, 60935, 61110, 61279,
    61441, 61599, 61750, 61896, 62036, 62172, 62302, 62428, 62549, 62666, 62778, 62886, 62990,
    63090, 63186, 63279, 63368, 63454, 63536, 63615, 63691, 63765, 63835, 63903, 63968, 64030,
    64090, 64148, 64204, 64257, 64308, 64357, 64405, 64450, 64494, 64536, 64576, 64614, 64652,
    64687, 64721, 64754, 64786, 64816, 64845, 64873, 64900, 64926, 64950, 64974, 64997, 65019,
    65039, 65060, 65079, 65097, 65115, 65132, 65149, 65164, 65179, 65194, 65208, 65221, 65234,
    65246, 65258, 65269, 65280, 65291, 65301, 65310, 65319, 65328, 65337, 65345, 65352, 65360,
    65367, 65374, 65381, 65387, 65393, 65399, 65404, 65410, 65415, 65420, 65425, 65429, 65433,
    65438, 65442, 65445, 65449, 65453, 65456, 65459, 65462, 65465, 65468, 65471, 65474, 65476,
    65479, 65481, 65483, 65485, 65488, 65489, 65491, 65493, 65495, 65497, 65498, 65500, 65501,
    65503, 65504, 65505, 65507, 65508, 65509, 65510, 65511, 65512, 65513, 65514, 65515, 65516,
    65517, 65517, 65518, 65519, 65520, 65520, 65521, 65522, 65522, 65523, 65523, 65524, 65524,
    65525, 65525, 65526, 65526, 65526, 65527, 65527, 65528, 65528, 65528, 65529, 65529, 65529,
    65529, 65530, 65530, 65530, 65530, 65531, 65531, 65531, 65531, 65531, 65532, 65532, 65532,
    65532, 65532, 65532, 65533, 65533, 65533, 65533, 65533, 65533, 65533, 65533, 65534, 65534,
    65534, 65534, 65534, 65534, 65534, 65534, 65534, 65534, 65535};

// The curve at |x| / 2^bits, times 2^bits; or `beyond` past its end.
inline i32 OnLogisticCurve(i32 x, int bits, i32 beyond) {
  const u32 magnitude = x < 0 ? -x : x;
  const u32 index = magnitude >> bits;
  if (index >= 255) return beyond;
  const i32 rise = kLogisticCurve[index + 1] - kLogisticCurve[index];
  return (kLogisticCurve[index] << bits) + rise * (magnitude - (index << bits));
}

inline i16 Logistic16(i32 x) {
  const i32 height = OnLogisticCurve(x, 9, INT16_MAX << 10);
  return ((x < 0 ? (1 << 25) - 1 - height : height) + (1 << 9)) >> 10;
}

// tanh x = 2 logistic(2 x) - 1
inline i16 Tanh16(i32 x) {
  const i32 height = OnLogisticCurve(x, 8, UINT16_MAX << 8) - (1 << 23);
  return ((x < 0 ? ~height : height) + (1 << 7)) >> 8;
}

}  // namespace tftrim
