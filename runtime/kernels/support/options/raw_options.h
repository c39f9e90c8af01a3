// MediaPipe's custom ops store their options as the bytes of a struct that begins with a padding.
#pragma once

#include "core/node.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

// Fills the first `bytes` of `params`. Any later enum may hold any value: read it with Load.
template <class Params>
Status ReadRawOptions(const Node& node, int bytes, Params& params) {
  TFTRIM_REQUIRE(node, node.custom_initial_data_size >= bytes, "the options are missing");
  TFTRIM_REQUIRE(node, Load<uint32_t>(node.custom_initial_data) <= kTfLitePaddingValid,
                 "the padding must be same or valid");
  memcpy(&params, node.custom_initial_data, bytes);
  return kTfLiteOk;
}

}  // namespace tftrim
