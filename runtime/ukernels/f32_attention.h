// The steps of attention for a tile of queries.
//
// Each query has a lane. A panel is an array of rows that hold one float for each query, so keys
// and values are read where they lie, and the softmax never looks across lanes.
#pragma once

#include "ukernels/f32_gemv.h"

namespace tftrim {

struct F32Attention {
  static constexpr Job kJob = Job::kFloatVectors;
  static constexpr int kMostQueries = 32;
  // Panels need room up to a multiple of this many rows.
  static constexpr int kPanelRowMultiple = 16;

  // A softmax over the keys so far. The two begin at the lowest float and at 0.
  struct alignas(64) Running {
    float peak[kMostQueries];
    float total[kMostQueries];
    float carry[kMostQueries];  // what the sums of earlier keys must be multiplied by
  };

  int queries;  // in a tile
  // panel[k][q] = rows[q][k] * scale
  void (*turn)(const float* const* rows, int length, float scale, float* panel);
  // sums[i][q] = sums[i][q] * carry[q] + the sum over k of matrix[i][k] * panel[k][q].
  // With no `carry`, they start at 0.
  void (*multiply)(const StridedMatrix& matrix, const float* panel, const float* carry,
                   float* sums);
  // Adds the mask, if there is one, and turns a panel of scores into weights.
  void (*weigh)(float* scores, const float* mask, int keys, Running& running);
  // rows[q][k] = panel[k][q] / totals[q], for `count` queries
  void (*turn_back)(const float* panel, const float* totals, int length, int count,
                    float* const* rows);
};

}  // namespace tftrim
