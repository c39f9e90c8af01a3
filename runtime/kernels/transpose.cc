// TRANSPOSE.
#include "kernels/kernel.h"
#include "kernels/support/movement.h"

namespace tftrim {
namespace {

struct Transpose : OneCopy {
  Status Prepare(Node& node) {
    const View input = View::Of(node.input(0).shape());
    const int rank = input.shape.rank;
    TFTRIM_REQUIRE(node, node.input(1).count() == rank, "the permutation needs %d axes", rank);
    View permuted = input;
    unsigned named = 0;
    for (int i = 0; i < rank; ++i) {
      int axis;
      TFTRIM_TRY(ResolveAxis(node, IndexAt(node.input(1), i), rank, axis));
      TFTRIM_REQUIRE(node, !(named >> axis & 1), "the permutation repeats axis %d", axis);
      named |= 1u << axis;
      permuted.shape[i] = input.shape[axis];
      permuted.strides[i] = input.strides[axis];
    }
    copy = StridedCopy::OutOf(permuted);
    copy.BringSourceRowsInward();
    return node.ResizeOutput(0, permuted.shape);
  }
};

// Where the last axis moves, square tiles are turned in vector registers.
template <class Word>
struct TiledTranspose : Transpose {
  static constexpr int kSide = sizeof(Word) == 4 ? 4 : 8;
  // So many source rows are read side by side, few enough to stay in the cache.
  static constexpr int kBand = 32;
  typedef Word Row __attribute__((vector_size(kSide * sizeof(Word))));

  // Interleaves the halves of two rows that start at `kFirst`.
  template <int kFirst>
  [[gnu::always_inline]] static Row Interleave(Row a, Row b) {
    constexpr int kA = kFirst, kB = kFirst + kSide;
    if constexpr (kSide == 4) {
      return __builtin_shufflevector(a, b, kA, kB, kA + 1, kB + 1);
    } else {
      return __builtin_shufflevector(a, b, kA, kB, kA + 1, kB + 1, kA + 2, kB + 2, kA + 3, kB + 3);
    }
  }

  [[gnu::always_inline]] static void TurnTile(const u8* from, ptrdiff_t from_stride, u8* to,
                                              ptrdiff_t to_stride) {
    Row rows[kSide], mixed[kSide];
#pragma unroll
    for (int i = 0; i < kSide; ++i) rows[i] = Load<Row>(from + i * from_stride);
#pragma unroll
    for (int round = 1; round < kSide; round *= 2) {
#pragma unroll
      for (int i = 0; i < kSide / 2; ++i) {
        mixed[2 * i] = Interleave<0>(rows[i], rows[i + kSide / 2]);
        mixed[2 * i + 1] = Interleave<kSide / 2>(rows[i], rows[i + kSide / 2]);
      }
#pragma unroll
      for (int i = 0; i < kSide; ++i) rows[i] = mixed[i];
    }
#pragma unroll
    for (int i = 0; i < kSide; ++i) Store(to + i * to_stride, rows[i]);
  }

  // The last tile of each row and column overlaps the one before.
  static void TurnPlane(const Plane& plane, const u8* from, u8* to) {
    const int width = plane.inner.size, height = plane.outer.size;
    const ptrdiff_t from_stride = plane.inner.from_stride, to_stride = plane.outer.to_stride;
    for (int band = 0; band < width; band += kBand) {
      for (int next_y = 0; next_y < height; next_y += kSide) {
        for (int next_x = band; next_x < Min(band + kBand, width); next_x += kSide) {
          const int x = Min(next_x, width - kSide), y = Min(next_y, height - kSide);
          TurnTile(from + x * from_stride + y * sizeof(Word), from_stride,
                   to + y * to_stride + x * sizeof(Word), to_stride);
        }
      }
    }
  }

  Status Invoke(Node& node) const {
    Plane plane = copy.plane(sizeof(Word));
    const bool moves_last_axis = plane.run_bytes == sizeof(Word);
    const bool is_tiled = moves_last_axis && Min(plane.inner.size, plane.outer.size) >= kSide;
    // With a few channels, the long axis makes the better inner loop.
    if (moves_last_axis && plane.inner.size < kSide) Swap(plane.inner, plane.outer);
    copy.ForEachPlane(node.input(0).as<u8>(), node.output(0).as<u8>(), sizeof(Word),
                      [&](const u8* from, u8* to) {
                        is_tiled ? TurnPlane(plane, from, to) : plane.Copy(from, to);
                      });
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_transpose) {
  TFTRIM_KERNEL(TRANSPOSE, 9, "T, $i32 -> T", (i8, u8, bool), TiledTranspose<u8>);
  TFTRIM_KERNEL(TRANSPOSE, 9, "T, $i32 -> T", (i16), TiledTranspose<u16>);
  TFTRIM_KERNEL(TRANSPOSE, 9, "T, $i32 -> T", (f32, i32), TiledTranspose<u32>);
  TFTRIM_KERNEL(TRANSPOSE, 9, "T, $i32 -> T", (i4, i64), Movement<T, Transpose>);
}

}  // namespace tftrim
