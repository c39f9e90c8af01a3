// Intel's matrix unit. Its tiles hold 16 rows of 64 bytes, and take weights in VNNI's layout.
#pragma once

#include "ukernels/avx512vnni/dot.h"

namespace tftrim {

// Sums 32 rows by 32 columns in tiles 0 to 3. Tiles 4 and 5 hold rows, and 6 and 7 weights.
struct AmxTiles {
  static constexpr int kSide = 16, kRows = 2 * kSide, kColumns = 2 * kSide, kDepth = 64;
  static constexpr size_t kWeightBytes = kColumns * kDepth;  // for one Add

  // The configuration is the thread's, and an app may have its own between two calls.
  TFTRIM_INLINE AmxTiles() {
    struct alignas(64) Configuration {
      uint8_t palette[16];
      uint16_t row_bytes[16];
      uint8_t rows[16];
    };
    static constexpr Configuration kFull{
        {1}, {64, 64, 64, 64, 64, 64, 64, 64}, {16, 16, 16, 16, 16, 16, 16, 16}};
    _tile_loadconfig(&kFull);
  }
  TFTRIM_INLINE ~AmxTiles() { _tile_release(); }

  TFTRIM_INLINE void Clear() const {
    _tile_zero(0);
    _tile_zero(1);
    _tile_zero(2);
    _tile_zero(3);
  }

  // `lower` is null if there are only 16 rows.
  TFTRIM_INLINE void Add(const uint8_t* upper, const uint8_t* lower, size_t row_bytes,
                         const uint8_t* weights) const {
    _tile_loadd(6, weights, kColumns * 4);
    _tile_stream_loadd(4, upper, row_bytes);
    _tile_dpbusd(0, 4, 6);
    _tile_loadd(7, weights + kSide * 4, kColumns * 4);
    _tile_dpbusd(1, 4, 7);
    if (!lower) return;
    _tile_stream_loadd(5, lower, row_bytes);
    _tile_dpbusd(2, 5, 6);
    _tile_dpbusd(3, 5, 7);
  }

  // Into rows of kColumns sums.
  TFTRIM_INLINE void StoreSums(int32_t* sums, bool with_lower) const {
    constexpr size_t kStride = kColumns * sizeof(int32_t);
    _tile_stored(0, sums, kStride);
    _tile_stored(1, sums + kSide, kStride);
    if (!with_lower) return;
    _tile_stored(2, sums + kSide * kColumns, kStride);
    _tile_stored(3, sums + kSide * kColumns + kSide, kStride);
  }
};

// For the rows that are too few for the unit, on the same panels.
struct AmxDot : Avx512VnniDot {
  static constexpr int kVectors = 2;
};

}  // namespace tftrim
