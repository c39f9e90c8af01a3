// StableHLO's padding: an input is spread out among copies of one value, and may be cropped.
#pragma once

#include "core/node.h"
#include "kernels/support/movement/strided_copy.h"

namespace tftrim {

struct Spread {
  // Element i goes to `low + i * step`. A negative margin crops.
  struct Axis {
    int64_t low;
    int64_t high;
    int64_t step;
  };

  Status Plan(const Node& node, const Shape& input, const Axis* axes);
  void Run(const uint8_t* input, const uint8_t* filler, uint8_t* output, int element_bytes) const;

  Shape shape;  // of the result
  StridedCopy copy;
};

}  // namespace tftrim
