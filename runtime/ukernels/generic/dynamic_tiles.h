#pragma once

#include "ukernels/dynamic_gemm.h"
#include "ukernels/generic/halves.h"
#include "ukernels/generic/i8_gemm_tiles.h"

// Defines a row of the table for one kind of weights. The tiles' class comes last.
#define TFTRIM_DYNAMIC_ROW(isa, range, bits, in_blocks, ...)                              \
  template <>                                                                             \
  DynamicGemm<bits, in_blocks> Microkernels<DynamicGemm<bits, in_blocks>, isa, range>() { \
    return {DynamicTiles<__VA_ARGS__, in_blocks>::Kernels<bits>()};                       \
  }

// The same for all that are narrower than a byte.
#define TFTRIM_NARROW_DYNAMIC_ROWS(isa, range, ...)     \
  TFTRIM_DYNAMIC_ROW(isa, range, 4, false, __VA_ARGS__) \
  TFTRIM_DYNAMIC_ROW(isa, range, 2, false, __VA_ARGS__) \
  TFTRIM_DYNAMIC_ROW(isa, range, 4, true, __VA_ARGS__)  \
  TFTRIM_DYNAMIC_ROW(isa, range, 2, true, __VA_ARGS__)

namespace tftrim {

// Beyond what an integer tile needs, `Dot` gives `kBlockRows`, the rows of a tile that also holds
// float sums. One for a matrix unit gives `kMatrixRows`, `kMatrixDepth` and its own `MultiplyMany`.
template <class Simd, class Dot, bool kInBlocks>
struct DynamicTiles {
  using F32 = typename Simd::F32;
  using I32 = typename Simd::I32;
  using Bytes = Vector<int8_t, Dot::kWeightBytes>;
  static constexpr int kLanes = Simd::kLanes, kVectors = Dot::kVectors;
  static constexpr int kColumns = kLanes * kVectors;
  static constexpr int kTileRows = kInBlocks ? Dot::kBlockRows : Dot::RowsFor(kVectors);
  static constexpr int kFewestRows = TileOf<Dot, kTileRows, kVectors>::kRowsTogether;
  static constexpr int kChunkDepth = DynamicKernels::kChunkDepth,
                       kChunkSteps = kChunkDepth / kStepDepthOf<Dot>;
  static constexpr size_t kStepBytes = kVectors * sizeof(Bytes);
  static constexpr size_t kHeaderBytes = kColumns * sizeof(int32_t);
  static constexpr size_t kScaleBytes = kInBlocks ? kColumns * sizeof(uint16_t) : 0;
  // A weight at the top of its byte needs only a mask, but 16-bit sums have no room for that.
  static constexpr bool kWeightsAtTop = !requires { Dot::kShortSteps; };

  template <int kBits>
  TFTRIM_INLINE static Bytes WeightsAt(const uint8_t* steps, int step, int v) {
    constexpr int kInByte = 8 / kBits, kSpareBits = 8 - kBits;
    const Bytes bytes = Load<Bytes>(steps + step / kInByte * kStepBytes + v * sizeof(Bytes));
    const Bytes raised = bytes << static_cast<int8_t>(kSpareBits - step % kInByte * kBits);
    if (!kWeightsAtTop) return raised >> kSpareBits;
    return raised & static_cast<int8_t>(0xff << kSpareBits);
  }

  // `sums(v)` gives a vector of the row's sums: floats with blocks, and otherwise exact ones.
  template <class Sums>
  TFTRIM_INLINE static void FinishRow(const DynamicBlock& block, int row, Sums sums) {
    const auto [row_scale, zero_point] = block.quantizations[row];
    TFTRIM_UNROLLED
    for (int v = 0; v < kVectors; ++v) {
      const int lanes = Min(block.columns - v * kLanes, kLanes);
      if (lanes <= 0) continue;
      using Total = decltype(sums(0));
      const Total excess = Load<Total>(block.panel + v * sizeof(Total)) * Total(zero_point);
      const F32 scale = Load<F32>(block.scales + v * kLanes) * row_scale;
      F32 result = Convert<F32>(sums(v) - excess) * scale + Load<F32>(block.biases + v * kLanes);
      if (block.addend) {
        result += Simd::LoadFirst(block.addend + row * block.addend_stride + v * kLanes, lanes);
      }
      Simd::StoreFirst(block.output + row * block.stride + v * kLanes,
                       Simd::Clamp(result, block.low, block.high), lanes);
    }
  }

  // Fetches the memory from `ahead` on meanwhile.
  template <int kRows, int kBits>
  TFTRIM_INLINE static void MultiplyTile(const DynamicBlock& block, int first,
                                         const uint8_t* weights, const uint8_t* ahead) {
    using Tile = TileOf<Dot, kRows, kVectors>;
    constexpr int kSteps = kRows == kFewestRows ? kChunkSteps : Tile::kSteps;
    constexpr size_t kWordBytes = sizeof(typename Dot::Word) * Tile::kRowsTogether;
    constexpr size_t kBytesRead = kSteps * kStepBytes * kBits / 8;
    const size_t block_bytes = block.block_depth / kStepDepthOf<Dot> * kWordBytes;
    const uint8_t* rows[kRows];
    TFTRIM_UNROLLED
    for (int r = 0; r < kRows; ++r) rows[r] = block.rows + (first + r) * block.row_bytes;
    size_t at = 0;
    const auto sum_block = [&]() TFTRIM_INLINED {
      Tile tile{};
      const size_t end = at + block_bytes;
      TFTRIM_ROLLED
      do {
        tile.template Add<kSteps>(rows, at, [&](int step, int v) TFTRIM_INLINED {
          const Bytes bytes = WeightsAt<kBits>(weights, step, v);
          return Dot::LoadWeights(reinterpret_cast<const uint8_t*>(&bytes));
        });
        weights += kBytesRead;
        constexpr size_t kBytesFetched = kRows == kFewestRows ? kBytesRead : kBytesRead / kShares;
        TFTRIM_UNROLLED
        for (size_t line = 0; line < kBytesFetched; line += 64)
          __builtin_prefetch(ahead + line, 0, 2);
        ahead += kBytesFetched;
      } while ((at += kSteps * kWordBytes) < end);
      tile.Finish();
      return tile;
    };
    const auto finish = [&](auto& sums) TFTRIM_INLINED {
      Tile::ToRows(sums);
      TFTRIM_UNROLLED
      for (int r = 0; r < kRows; ++r) {
        if (r > 0 && first + r >= block.row_count) continue;
        FinishRow(block, first + r, [&](int v) TFTRIM_INLINED { return sums[r][v]; });
      }
    };
    if constexpr (kInBlocks) {
      F32 sums[kRows][kVectors] = {};
      int left = block.blocks;
      TFTRIM_ROLLED
      do {
        const Tile tile = sum_block();
        ForEachSum<kRows, kVectors>([&](int r, int v) TFTRIM_INLINED {
          const F32 scales = LoadHalves<kLanes>(weights + v * kLanes * sizeof(uint16_t));
          sums[r][v] += Convert<F32>(tile.sums[r][v]) * Tile::Arranged(scales, r);
        });
        weights += kScaleBytes;
      } while (--left > 0);
      finish(sums);
    } else {
      Tile tile = sum_block();
      finish(tile.sums);
    }
  }

  // So many tiles each fetch a share of the next panel.
  static constexpr int kShares = 4;

  // For 8-bit weights. Returns how many rows it did.
  [[gnu::noinline]] static int MultiplyMany(const DynamicBlock& given, const uint8_t* weights) {
    const DynamicBlock block = given;
    int row = 0;
    TFTRIM_ROLLED
    for (int share = 0; block.row_count - row > DynamicKernels::kFewRows; row += kTileRows) {
      const uint8_t* ahead =
          block.panel + block.panel_bytes + share * (block.panel_bytes / kShares);
      MultiplyTile<kTileRows, 8>(block, row, weights, share++ < kShares ? ahead : weights);
    }
    return row;
  }

  // Many rows read each weight often enough to pay for making it a byte once.
  template <int kBits>
  static const uint8_t* Unpack(const DynamicBlock& block, const uint8_t* weights) {
    constexpr int kInByte = 8 / kBits;
    uint8_t* to = block.unpacked;
    const int steps = block.block_depth / kStepDepthOf<Dot>;
    TFTRIM_ROLLED
    for (int left = block.blocks; left > 0; --left) {
      TFTRIM_ROLLED
      for (int done = 0; done < steps; done += kInByte) {
        Bytes bytes[kInByte][kVectors];
        ForEachSum<kInByte, kVectors>([&](int step, int v) TFTRIM_INLINED {
          bytes[step][v] = WeightsAt<kBits>(weights, step, v);
        });
        ForEachSum<kInByte, kVectors>([&](int step, int v) TFTRIM_INLINED {
          Store(to + step * kStepBytes + v * sizeof(Bytes), bytes[step][v]);
        });
        weights += kStepBytes;
        to += kInByte * kStepBytes;
      }
      __builtin_memcpy_inline(to, weights, kScaleBytes);
      weights += kScaleBytes;
      to += kScaleBytes;
    }
    return block.unpacked;
  }

  template <int kBits>
  static void Multiply(const DynamicBlock& given) {
    const uint8_t* weights = given.panel + kHeaderBytes;
    int row = 0;
    if (given.row_count > DynamicKernels::kFewRows) {
      const uint8_t* bytes = weights;
      if constexpr (kBits < 8) bytes = Unpack<kBits>(given, weights);
      if constexpr (requires { Dot::kMatrixRows; }) {
        row = Dot::template MultiplyMany<DynamicTiles>(given, bytes);
      } else {
        row = MultiplyMany(given, bytes);
      }
    }
    // One row is as fast as memory, which keeps up best if it is asked this far ahead.
    constexpr size_t kDistance = 4096;
    const DynamicBlock block = given;
    TFTRIM_ROLLED
    for (; row < block.row_count; row += kFewestRows) {
      MultiplyTile<kFewestRows, kBits>(block, row, weights, weights + kDistance);
    }
  }

  static void StageInterleaved(const uint8_t* input, size_t count, uint8_t, uint8_t* staged) {
    using Word = typename Dot::Word;
    for (size_t at = 0; at < count; at += sizeof(Word)) {
      Store(staged + at * kFewestRows, Load<Word>(input + at));
    }
  }

  template <int kBits>
  static DynamicKernels Kernels() {
    DynamicKernels kernels{.lanes = kLanes,
                           .columns = kColumns,
                           .step_depth = kStepDepthOf<Dot>,
                           .depth_multiple = kChunkDepth,
                           .tile_rows = kTileRows,
                           .rows_together = kFewestRows,
                           .element_bytes = sizeof(typename Dot::Element),
                           .weight_factor = kWeightsAtTop ? 1 << (8 - kBits) : 1,
                           .rows_are_unsigned = __is_unsigned(typename Dot::Element),
                           .has_masks = Simd::kHasMasks,
                           .stage = kFewestRows > 1 ? StageInterleaved : StageElements<Dot>,
                           .multiply = Multiply<kBits>};
    if constexpr (requires { Dot::kMatrixRows; }) {
      kernels.tile_rows = Dot::kMatrixRows;
      kernels.depth_multiple = Dot::kMatrixDepth;
    }
    return kernels;
  }
};

}  // namespace tftrim
