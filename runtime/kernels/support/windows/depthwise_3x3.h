// Runs a 3x3 depthwise layer with 8-bit weights on dot products, where the processor has them.
#pragma once

#include "kernels/support/windows/depthwise.h"
#include "ukernels/i8_depthwise.h"
#include "ukernels/i8_depthwise_3x3.h"

namespace tftrim {

// It takes the layer's weights and parameters in the general microkernels' form.
class Depthwise3x3 {
 public:
  Status Prepare(Node& node, const Depthwise& layer, const I8Depthwise::Params& params);
  // Weights that do not fit a signed byte leave it inactive.
  void Pack(const Depthwise& layer, const int16_t* weights, const int32_t* bias);

  bool is_active() const { return is_active_; }
  // `first_filter_row` is the first that is not in the padding.
  void Run(const I8Depthwise::Row& row, int first_filter_row) const;

 private:
  I8Depthwise3x3 microkernels_;
  I8Depthwise3x3::Params params_;
  int32_t* blocks_;  // null if the layer does not suit
  uint8_t* zero_points_;
  bool is_active_;
};

}  // namespace tftrim
