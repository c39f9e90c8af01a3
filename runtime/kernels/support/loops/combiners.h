// The ways in which reductions combine values, alone and along rows.
#pragma once

#include "kernels/support/loops/lanes.h"
#include "kernels/support/numbers/element_types.h"

namespace tftrim {

// Each has `Of(so_far, next)` and the value to start from.

struct Plus {
  template <class T>
  static constexpr T kIdentity = 0;
  template <class T>
  static T Of(T a, T b) {
    return a + b;
  }
};

struct Times {
  template <class T>
  static constexpr T kIdentity = 1;
  template <class T>
  static T Of(T a, T b) {
    return a * b;
  }
};

// These two pass over NaNs. On bools they are "any" and "all".

struct Largest {
  template <class T>
  static constexpr T kIdentity = kLowest<T>;
  template <class T>
  static T Of(T a, T b) {
    return b > a ? b : a;
  }
};

struct Smallest {
  template <class T>
  static constexpr T kIdentity = kHighest<T>;
  template <class T>
  static T Of(T a, T b) {
    return b < a ? b : a;
  }
};

// What TensorFlow Lite gives for no values at all: the identity, but never an infinity.
template <class Combiner, class T>
inline constexpr T kFiniteIdentity = [] {
  constexpr T kIdentity = Combiner::template kIdentity<T>;
  if constexpr (kSame<T, f32>) return Clamp(kIdentity, -__FLT_MAX__, __FLT_MAX__);
  return kIdentity;
}();

template <class T>
void FillRow(T* row, int count, T value) {
  ForEachIndex(count, [=](ptrdiff_t i) { row[i] = value; });
}

// Combines each value with the total at the same index.
template <class Combiner, class Total, class T>
[[gnu::always_inline]] inline void CombineRows(Total* totals, const T* values, int count) {
  ForEachIndex(
      count, [=](ptrdiff_t i) { totals[i] = Combiner::template Of<Total>(totals[i], values[i]); });
}

// Combines all the values with one total.
template <class Combiner, class Total, class T>
[[gnu::always_inline]] inline Total FoldRow(Total total, const T* values, int count) {
  if (count >= 2 * kLanes) {
    Total lanes[kLanes];
    ForEachLane([&](int lane) { lanes[lane] = Combiner::template kIdentity<Total>; });
    for (; count >= kLanes; count -= kLanes, values += kLanes) {
      ForEachLane(
          [&](int lane) { lanes[lane] = Combiner::template Of<Total>(lanes[lane], values[lane]); });
    }
    for (const Total lane : lanes) total = Combiner::Of(total, lane);
  }
  for (int i = 0; i < count; ++i) total = Combiner::template Of<Total>(total, values[i]);
  return total;
}

}  // namespace tftrim
