// A float matrix times one vector, with the matrix read where it lies.
#pragma once

#include "ukernels/dispatch.h"

namespace tftrim {

// Element `k` of row `i` is at `i * row_step + k * depth_step`.
struct StridedMatrix {
  bool is_contiguous_one_way() const { return row_step == 1 || depth_step == 1; }

  const float* data;
  int rows;
  int depth;
  ptrdiff_t row_step;
  ptrdiff_t depth_step;
};

struct F32Gemv {
  static constexpr Job kJob = Job::kFloatVectors;

  // output[i] = the sum over k of matrix[i][k] * vector[k]. One of the steps must be 1.
  void (*multiply)(const StridedMatrix& matrix, const float* vector, float* output);
};

}  // namespace tftrim
