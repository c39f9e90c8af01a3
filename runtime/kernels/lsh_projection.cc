// Locality-sensitive hashing. Each seed gives one bit: the sign of the weighted sum of the input's
// rows, each hashed with that seed.
#include "kernels/kernel.h"
#include "kernels/support/algorithms/fingerprint.h"

namespace tftrim {
namespace {

struct LshProjection {
  enum Input { kSeeds, kRows, kWeights };

  static Status Prepare(Node& node) {
    const Tensor &seeds = node.input(kSeeds), &rows = node.input(kRows);
    const Tensor* weights = node.optional_input(kWeights);
    TFTRIM_REQUIRE(node, seeds.rank() == 2 && seeds.dim(1) <= 32,
                   "the seeds must be [functions, up to 32 bits]");
    TFTRIM_REQUIRE(node, rows.rank() >= 1 && rows.dim(0) >= 1, "the input needs a row or more");
    TFTRIM_REQUIRE(node, !weights || weights->count() == rows.dim(0), "each row needs one weight");
    TFTRIM_REQUIRE(node, Type(node) != kTfLiteLshProjectionUnknown,
                   "the type must be sparse or dense");
    node.RequestScratch(SizeSum(sizeof(f32), RowBytes(rows)), 1);
    const bool is_dense = Type(node) == kTfLiteLshProjectionDense;
    return node.ResizeOutput(0, Shape{1, {is_dense ? seeds.count() : seeds.dim(0)}});
  }

  static Status Invoke(Node& node) {
    const Tensor& seeds = node.input(kSeeds);
    const f32* seed = seeds.as<f32>();
    u32* output = node.output(0).as<u32>();
    if (Type(node) == kTfLiteLshProjectionDense) {
      for (int i = 0, count = seeds.count(); i < count; ++i) output[i] = Bit(node, seed[i]);
      return kTfLiteOk;
    }
    // A function's bits are packed below its number, so that each has its own range of buckets.
    const int bits = seeds.dim(1);
    for (int function = 0; function < seeds.dim(0); ++function) {
      u32 bucket = 0;
      for (int i = 0; i < bits; ++i) bucket = bucket * 2 + Bit(node, *seed++);
      output[function] = bucket + (static_cast<u32>(function) << bits % 32);
    }
    return kTfLiteOk;
  }

  static TfLiteLSHProjectionType Type(const Node& node) {
    return node.params<TfLiteLSHProjectionParams>().type;
  }

  // TensorFlow Lite cuts strings too into equal runs of their packed bytes.
  static size_t RowBytes(const Tensor& rows) { return rows.bytes / rows.dim(0); }

  static bool Bit(const Node& node, f32 seed) {
    const Tensor& rows = node.input(kRows);
    const Tensor* weights = node.optional_input(kWeights);
    const size_t row_bytes = RowBytes(rows);
    u8* key = node.scratch<u8>();
    Store(key, seed);
    double sum = 0;
    for (int row = 0; row < rows.dim(0); ++row) {
      if (row_bytes) memcpy(key + sizeof(seed), rows.data.raw + row * row_bytes, row_bytes);
      const i64 hash = static_cast<i64>(Fingerprint64(key, sizeof(seed) + row_bytes));
      sum += static_cast<double>(hash) * (weights ? weights->as<f32>()[row] : 1);
    }
    return sum > 0;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_lsh_projection) {
  TFTRIM_KERNEL(LSH_PROJECTION, 1, "f32, T, f32? -> i32",
                (f8e4m3, f8e5m2, f16, bf16, f32, f64, i2, i4, i8, i16, i32, i64, u4, u8, u16, u32,
                 u64, bool, c64, c128),
                LshProjection);
  // The size of strings is known only with their values.
  TFTRIM_KERNEL(LSH_PROJECTION, 1, "f32, $T, f32? -> i32", (str), LshProjection);
}

}  // namespace tftrim
