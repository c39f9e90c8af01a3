#pragma once

#include "ukernels/f32_gemv.h"
#include "ukernels/generic/float_vectors.h"

namespace tftrim {

template <class Simd>
struct GemvLoops {
  using V = FloatVectors<Simd>;
  using F32 = typename V::F32;
  static constexpr int kLanes = V::kLanes;

  // The sums of neighbouring lanes: those of `a`, and then those of `b`.
  TFTRIM_INLINE static F32 AddPairs(F32 a, F32 b) {
    F32 even, odd;
    even.lo = a.even, even.hi = b.even;
    odd.lo = a.odd, odd.hi = b.odd;
    return even + odd;
  }

  static void AlongRows(const StridedMatrix& matrix, const float* vector, float* output) {
    constexpr int kRows = Min(kLanes, 8);
    TFTRIM_ROLLED
    for (int first = 0; first < matrix.rows; first += kRows) {
      const int count = Min(matrix.rows - first, kRows);
      const float* rows[kRows];
      TFTRIM_UNROLLED
      for (int r = 0; r < kRows; ++r) {
        rows[r] = matrix.data + (first + Min(r, count - 1)) * matrix.row_step;
      }
      F32 sums[kRows] = {};
      V::template ForEachVector<16 / kLanes>(
          matrix.depth, [&](ptrdiff_t at, int lanes, int slot) TFTRIM_INLINED {
            const F32 factors = V::LoadSome(vector + at, lanes);
            TFTRIM_UNROLLED
            for (int r = 0; r < kRows; ++r) {
              if (slot == 0) __builtin_prefetch(rows[r] + at + kRows * matrix.row_step, 0, 2);
              sums[r] += V::LoadSome(rows[r] + at, lanes) * factors;
            }
          });
      TFTRIM_UNROLLED
      for (int left = kRows; left > 1; left /= 2) {
        TFTRIM_UNROLLED
        for (int r = 0; r < left / 2; ++r) sums[r] = AddPairs(sums[2 * r], sums[2 * r + 1]);
      }
      if (kLanes > kRows) sums[0] = AddPairs(sums[0], sums[0]);
      Simd::StoreFirst(output + first, sums[0], count);
    }
  }

  template <int kVectors>
  TFTRIM_INLINE static void SumColumns(const StridedMatrix& matrix, const float* vector,
                                       ptrdiff_t first, int lanes, float* output) {
    F32 sums[kVectors] = {};
    const float* column = matrix.data + first;
    TFTRIM_ROLLED
    for (int k = 0; k < matrix.depth; ++k, column += matrix.depth_step) {
      TFTRIM_UNROLLED
      for (int v = 0; v < kVectors; ++v) {
        sums[v] += V::LoadSome(column + v * kLanes, lanes) * vector[k];
      }
    }
    TFTRIM_UNROLLED
    for (int v = 0; v < kVectors; ++v)
      Simd::StoreFirst(output + first + v * kLanes, sums[v], lanes);
  }

  static void Multiply(const StridedMatrix& given, const float* vector, float* output) {
    const StridedMatrix matrix = given;
    if (matrix.depth_step == 1) return AlongRows(matrix, vector, output);
    constexpr int kVectors = kLanes == 16 ? 4 : 8;
    ptrdiff_t first = 0;
    TFTRIM_ROLLED
    for (; first + kVectors * kLanes <= matrix.rows; first += kVectors * kLanes) {
      SumColumns<kVectors>(matrix, vector, first, kLanes, output);
    }
    TFTRIM_ROLLED
    for (; first < matrix.rows; first += kLanes) {
      SumColumns<1>(matrix, vector, first, Min<int>(matrix.rows - first, kLanes), output);
    }
  }
};

}  // namespace tftrim
