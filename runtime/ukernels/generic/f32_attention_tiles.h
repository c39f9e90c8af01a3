#pragma once

#include "ukernels/f32_attention.h"
#include "ukernels/generic/float_vectors.h"
#include "ukernels/generic/word_tile.h"

namespace tftrim {

// A register tile is `kRows` keys by `kVectors` vectors of queries.
template <class Simd, int kRows, int kVectors>
struct AttentionTiles {
  using V = FloatVectors<Simd>;
  using F32 = typename V::F32;
  static constexpr int kLanes = V::kLanes, kQueries = kVectors * kLanes;
  static_assert(kQueries <= F32Attention::kMostQueries &&
                F32Attention::kPanelRowMultiple % kRows == 0);

  template <class Half>
  TFTRIM_INLINE static F32 Interleave(Half a, Half b) {
    F32 both;
    both.even = a, both.odd = b;
    return both;
  }

  TFTRIM_INLINE static void Transpose(F32 (&square)[kLanes]) {
    TFTRIM_UNROLLED
    for (int round = 1; round < kLanes; round *= 2) {
      F32 mixed[kLanes];
      TFTRIM_UNROLLED
      for (int i = 0; i < kLanes / 2; ++i) {
        const F32 a = square[i], b = square[i + kLanes / 2];
        mixed[2 * i] = Interleave(a.lo, b.lo);
        mixed[2 * i + 1] = Interleave(a.hi, b.hi);
      }
      TFTRIM_UNROLLED
      for (int i = 0; i < kLanes; ++i) square[i] = mixed[i];
    }
  }

  static void Turn(const float* const* rows, int length, float scale, float* panel) {
    TFTRIM_ROLLED
    for (int first = 0; first < kQueries; first += kLanes) {
      V::ForEachVector(length, [&](ptrdiff_t at, int count, int) TFTRIM_INLINED {
        F32 square[kLanes];
        TFTRIM_UNROLLED
        for (int q = 0; q < kLanes; ++q) square[q] = V::LoadSome(rows[first + q] + at, count);
        Transpose(square);
        TFTRIM_UNROLLED
        for (int k = 0; k < kLanes; ++k)
          Store(panel + (at + k) * kQueries + first, square[k] * scale);
      });
    }
  }

  static void TurnBack(const float* panel, const float* totals, int length, int queries,
                       float* const* rows) {
    TFTRIM_ROLLED
    for (int first = 0; first < queries; first += kLanes) {
      const F32 shares = 1 / Load<F32>(totals + first);
      TFTRIM_ROLLED
      for (ptrdiff_t at = 0; at < length; at += kLanes) {
        F32 square[kLanes];
        TFTRIM_UNROLLED
        for (int k = 0; k < kLanes; ++k) {
          square[k] = Load<F32>(panel + (at + k) * kQueries + first) * shares;
        }
        Transpose(square);
        TFTRIM_UNROLLED
        for (int q = 0; q < kLanes; ++q) {
          if (first + q >= queries) continue;
          Simd::StoreFirst(rows[first + q] + at, square[q], Min<int>(length - at, kLanes));
        }
      }
    }
  }

  static void Multiply(const StridedMatrix& given, const float* panel, const float* carry,
                       float* results) {
    const StridedMatrix matrix = given;
    TFTRIM_ROLLED
    for (int first = 0; first < matrix.rows; first += kRows, results += kRows * kQueries) {
      const float* rows[kRows];
      TFTRIM_UNROLLED
      for (int r = 0; r < kRows; ++r) {
        rows[r] = matrix.data + Min(first + r, matrix.rows - 1) * matrix.row_step;
      }
      F32 sums[kRows][kVectors] = {};
      if (carry) {
        ForEachSum<kRows, kVectors>([&](int r, int v) TFTRIM_INLINED {
          sums[r][v] =
              Load<F32>(results + r * kQueries + v * kLanes) * Load<F32>(carry + v * kLanes);
        });
      }
      const float *factors = panel, *const end = panel + matrix.depth * kQueries;
      TFTRIM_ROLLED
      for (ptrdiff_t at = 0; factors != end; at += matrix.depth_step, factors += kQueries) {
        ForEachSum<kRows, kVectors>([&](int r, int v) TFTRIM_INLINED {
          sums[r][v] += Load<F32>(factors + v * kLanes) * rows[r][at];
        });
      }
      ForEachSum<kRows, kVectors>([&](int r, int v) TFTRIM_INLINED {
        Store(results + r * kQueries + v * kLanes, sums[r][v]);
      });
    }
  }

  static void Weigh(float* scores, const float* mask, int keys, F32Attention::Running& running) {
    const auto for_each_score = [&](auto body) TFTRIM_INLINED {
      TFTRIM_ROLLED
      for (ptrdiff_t at = 0; at < keys * kQueries; at += kQueries) {
        F32 row[kVectors];
        TFTRIM_UNROLLED
        for (int v = 0; v < kVectors; ++v) row[v] = Load<F32>(scores + at + v * kLanes);
        body(row, at);
      }
    };
    F32 peaks[kVectors], totals[kVectors];
    const auto for_each_vector = [](auto body) TFTRIM_INLINED {
      ForEachSum<1, kVectors>([&](int, int v) TFTRIM_INLINED { body(v); });
    };
    for_each_vector([&](int v) TFTRIM_INLINED { peaks[v] = Load<F32>(running.peak + v * kLanes); });
    if (mask) {
      for_each_score([&](F32* row, ptrdiff_t at) TFTRIM_INLINED {
        for_each_vector([&](int v) TFTRIM_INLINED {
          // As ADD does, so that a query with every key masked gives their mean.
          const F32 sum = row[v] + Load<F32>(mask + at + v * kLanes);
          Store(scores + at + v * kLanes, Simd::Clamp(sum, -__FLT_MAX__, __FLT_MAX__));
        });
      });
    }
    for_each_score([&](F32* row, ptrdiff_t) TFTRIM_INLINED {
      for_each_vector([&](int v) TFTRIM_INLINED { peaks[v] = Simd::Larger(peaks[v], row[v]); });
    });
    for_each_vector([&](int v) TFTRIM_INLINED {
      const F32 carry = V::Exp(Load<F32>(running.peak + v * kLanes) - peaks[v]);
      totals[v] = Load<F32>(running.total + v * kLanes) * carry;
      Store(running.carry + v * kLanes, carry);
      Store(running.peak + v * kLanes, peaks[v]);
    });
    for_each_score([&](F32* row, ptrdiff_t at) TFTRIM_INLINED {
      for_each_vector([&](int v)
                          TFTRIM_INLINED { totals[v] += row[v] = V::Exp(row[v] - peaks[v]); });
      for_each_vector([&](int v) TFTRIM_INLINED { Store(scores + at + v * kLanes, row[v]); });
    });
    for_each_vector([&](int v) TFTRIM_INLINED { Store(running.total + v * kLanes, totals[v]); });
  }

  static F32Attention Set() { return {kQueries, Turn, Multiply, Weigh, TurnBack}; }
};

}  // namespace tftrim
