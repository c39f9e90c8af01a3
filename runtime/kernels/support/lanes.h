// Loops that compile to vector instructions.
//
// When it optimizes for size, clang gives a loop of unknown length no scalar tail, and guards each
// lane instead, which is slow. So these work in blocks of a fixed length.
#pragma once

namespace tftrim {

inline constexpr int kLanes = 8;

// Calls `body(lane)` for each lane. No call may read what another writes, and `body` must inline to
// plain arithmetic.
template <class Body>
[[gnu::always_inline]] inline void ForEachLane(const Body& body) {
#pragma clang loop vectorize(assume_safety) vectorize_width(kLanes) unroll(disable)
  for (int lane = 0; lane < kLanes; ++lane) [[clang::always_inline]]
    body(lane);
}

// Calls `body(i)` for each i below `count`, on the same terms.
template <class Body>
[[gnu::always_inline]] inline void ForEachIndex(int count, const Body& body) {
  __PTRDIFF_TYPE__ first = 0;
  for (; first <= count - kLanes; first += kLanes) {
    ForEachLane([&](int lane) { [[clang::always_inline]] body(first + lane); });
  }
  for (; first < count; ++first) [[clang::always_inline]]
    body(first);
}

// to[i] = function(from[i]). The two may be the same memory.
template <class From, class To, class Function>
[[gnu::always_inline]] inline void MapInLanes(const From* from, To* to, int count,
                                              Function function) {
  for (; count >= kLanes; count -= kLanes, from += kLanes, to += kLanes) {
    ForEachLane([&](int lane) { [[clang::always_inline]] to[lane] = function(from[lane]); });
  }
  for (int i = 0; i < count; ++i) to[i] = function(from[i]);
}

}  // namespace tftrim
