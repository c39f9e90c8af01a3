// The dot product of 16-bit integers, for the products that no microkernel takes.
#pragma once

#include "kernels/support/loops/lanes.h"
#include "kernels/support/numbers/element_types.h"

namespace tftrim {

inline i64 ExactDot(const i16* left, const i16* right, int count) {
  i64 lanes[kLanes] = {}, sum = 0;
  for (; count >= kLanes; count -= kLanes, left += kLanes, right += kLanes) {
    ForEachLane([&](int lane) { lanes[lane] += left[lane] * right[lane]; });
  }
  for (int i = 0; i < count; ++i) sum += left[i] * right[i];
  for (const i64 part : lanes) sum += part;
  return sum;
}

inline i64 ExactSum(const i16* values, int count) {
  i64 sum = 0;
  for (int i = 0; i < count; ++i) sum += values[i];
  return sum;
}

}  // namespace tftrim
