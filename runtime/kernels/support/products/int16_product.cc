#include "kernels/support/products/int16_product.h"

#include "kernels/support/loops/lanes.h"
#include "kernels/support/products/bias.h"

namespace tftrim {
namespace {

constexpr int kChunk = 64;
// An input is 256 * high + low + kLowOffset, where both bytes are signed.
constexpr int kLowOffset = 128;

}  // namespace

Status Int16Product::Prepare(Node& node, const Patches& patches, WeightMatrices weights,
                             i32 weight_zero_point, size_t staged_count) {
  TFTRIM_TRY(RequireBiasFor(node, weights.bias, weights.matrices * weights.columns));
  bias_ = weights.bias;
  weights.bias = nullptr;
  columns_ = weights.columns;
  low_bytes_ = staged_count;
  high_sums_ = node.RequestScratch(SizeProduct(patches.count, columns_), sizeof(i32));
  TFTRIM_TRY(product_.KeepTotals(node, weights));
  return product_.Prepare(node, patches, weights, {false, 0, weight_zero_point},
                          SizeProduct(staged_count, 2));
}

void Int16Product::Stage(const Node& node, size_t at, const i16* input, size_t count) const {
  i8 high[kChunk], low[kChunk];
  for (size_t done = 0; done < count; done += kChunk) {
    const int size = Min<size_t>(count - done, kChunk);
    ForEachIndex(size, [&](ptrdiff_t i) {
      high[i] = input[done + i] >> 8;
      low[i] = (input[done + i] & 0xff) - kLowOffset;
    });
    product_.Stage(node, at + done, high, size);
    product_.Stage(node, low_bytes_ + at + done, low, size);
  }
}

void Int16Product::StageZeros(const Node& node, size_t at, size_t count) const {
  product_.StageRepeated(node, at, 0, count);
  product_.StageRepeated(node, low_bytes_ + at, -kLowOffset, count);
}

void Int16Product::RunErased(const Node& node, size_t at, int matrix, const void* context,
                             void (*finish)(const void*, const Sums&)) const {
  const auto high_sums = [&](int row) {
    return node.scratch<i32>(high_sums_) + static_cast<size_t>(row) * columns_;
  };
  product_.Run(node, at, matrix, [&](const SumBlock& block) {
    for (int row = 0; row < block.rows; ++row) {
      memcpy(high_sums(block.first_row + row) + block.first_column, block.sums + row * block.stride,
             block.columns * sizeof(i32));
    }
  });
  product_.Run(node, low_bytes_ + at, matrix, [&](const SumBlock& block) {
    i64 starts[kChunk], sums[kChunk];
    for (int done = 0; done < block.columns; done += kChunk) {
      const int first = block.first_column + done, count = Min(block.columns - done, kChunk);
      for (int i = 0; i < count; ++i) {
        starts[i] = IntegerBiasAt(bias_, matrix * columns_ + first + i) +
                    i64{product_.totals(matrix)[first + i]} * kLowOffset;
      }
      for (int row = 0; row < block.rows; ++row) {
        const i32* high = high_sums(block.first_row + row) + first;
        const i32* low = block.sums + row * block.stride + done;
        ForEachIndex(count,
                     [&](ptrdiff_t i) { sums[i] = starts[i] + i64{high[i]} * 256 + low[i]; });
        finish(context, {sums, block.first_row + row, first, count});
      }
    }
  });
}

}  // namespace tftrim
