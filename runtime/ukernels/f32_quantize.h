// The two passes that quantize a row of floats to bytes.
#pragma once

#include "ukernels/dispatch.h"

namespace tftrim {

// A value is near scale * (quantized - zero_point).
struct RowQuantization {
  float scale;
  int32_t zero_point;
};

struct F32Quantize {
  static constexpr Job kJob = Job::kFloatVectors;

  // The least and the greatest of the row and 0.
  void (*find_bounds)(const float* row, int count, float& low, float& high);
  // round(value * factor) + zero_point, saturated. Halves go away from zero.
  void (*to_bytes)(const float* row, int count, float factor, int32_t zero_point, int8_t* bytes);
};

}  // namespace tftrim
