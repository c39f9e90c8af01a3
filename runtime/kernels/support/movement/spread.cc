#include "kernels/support/movement/spread.h"

namespace tftrim {
namespace {

bool FitsInt(int64_t value) { return value >= -INT32_MAX && value <= INT32_MAX; }

// How many of the positions 0, step, 2 * step... lie below `end`.
int64_t CountBelow(int64_t end, int64_t step) { return end > 0 ? (end + step - 1) / step : 0; }

}  // namespace

Status Spread::Plan(const Node& node, const Shape& input, const Axis* axes) {
  shape = {};
  for (int axis = 0; axis < input.rank; ++axis) {
    const auto [low, high, step] = axes[axis];
    TFTRIM_REQUIRE(node, FitsInt(low) && FitsInt(high) && FitsInt(step) && step > 0,
                   "the padding of axis %d is out of range", axis);
    const int64_t spread = input[axis] ? (input[axis] - 1) * step + 1 : 0;
    shape.Append(Max<int64_t>(low + spread + high, 0));
  }
  TFTRIM_REQUIRE(node, shape.CheckedCount() >= 0, "the padded input is too large");

  View from = View::Of(input), to = View::Of(shape);
  for (int axis = 0; axis < input.rank; ++axis) {
    const auto [low, high, step] = axes[axis];
    const int64_t first = CountBelow(-low, step);
    const int64_t end = Min<int64_t>(CountBelow(shape[axis] - low, step), input[axis]);
    const int kept = static_cast<int>(Max<int64_t>(end - first, 0));
    from.Narrow(axis, kept ? static_cast<int>(first) : 0, kept);
    to.Narrow(axis, kept ? static_cast<int>(low + first * step) : 0, kept,
              kept > 1 ? static_cast<int>(step) : 1);
  }
  copy = StridedCopy::Between(from, to);
  return kTfLiteOk;
}

void Spread::Run(const uint8_t* input, const uint8_t* filler, uint8_t* output,
                 int element_bytes) const {
  FillWith(filler, element_bytes, output, SizeProduct(shape.CheckedCount(), element_bytes));
  copy.Run(input, output, element_bytes);
}

}  // namespace tftrim
