// Bounding boxes, and the queue from which non-maximum suppression takes them.
#pragma once

#include "kernels/support/algorithms/sort.h"

namespace tftrim {

// Two opposite corners, in the order that tensors hold them.
struct Box {
  float y0, x0, y1, x1;

  Box Ordered() const { return {Min(y0, y1), Min(x0, x1), Max(y0, y1), Max(x0, x1)}; }
  float Area() const { return Max(y1 - y0, 0.0f) * Max(x1 - x0, 0.0f); }
};

// Intersection over union, of ordered boxes.
inline float Overlap(const Box& a, const Box& b) {
  const float a_area = a.Area(), b_area = b.Area();
  if (a_area <= 0 || b_area <= 0) return 0;
  const float shared =
      Box{Max(a.y0, b.y0), Max(a.x0, b.x0), Min(a.y1, b.y1), Min(a.x1, b.x1)}.Area();
  return shared / (a_area + b_area - shared);
}

// Orders a heap so that its top has the highest score, and among equals the lowest index.
struct Weaker {
  template <class Candidate>
  bool operator()(const Candidate& a, const Candidate& b) const {
    return a.score < b.score || (a.score == b.score && a.index > b.index);
  }
};

}  // namespace tftrim
