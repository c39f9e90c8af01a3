// Ops that pick rows of a table.
#include "kernels/kernel.h"
#include "kernels/support/loops/lanes.h"
#include "kernels/support/movement/indices.h"
#include "kernels/support/movement/strings.h"
#include "kernels/support/movement/table_rows.h"
#include "kernels/support/numbers/half.h"
#include "kernels/support/numbers/packed.h"
#include "kernels/support/quantization/quantization.h"
#include "kernels/support/quantization/row_blocks.h"

namespace tftrim {
namespace {

struct CopyRows {
  static Status Prepare(Node& node) { return ResizeToRows(node, node.input(1), 2); }

  static Status Invoke(Node& node) {
    const Tensor& table = node.input(1);
    const size_t row_bytes = BytesFor(table.type, RowSize(table));
    return ForEachId(node, table, [&](int i, int id) {
      memcpy(node.output(0).data.raw + i * row_bytes, table.data.raw + id * row_bytes, row_bytes);
    });
  }
};

template <class T>
struct CopyPackedRows : CopyRows {
  static Status Prepare(Node& node) {
    TFTRIM_TRY(CopyRows::Prepare(node));
    TFTRIM_REQUIRE(node, RowSize(node.input(1)) % Packed<T>::kPerByte == 0,
                   "packed rows must fill whole bytes");
    return kTfLiteOk;
  }
};

// Scales `count` stored integers from element `first` on. As in TensorFlow, uint8 is read as int8,
// and a packed run that would start within a byte starts with that byte.
template <class Stored, class Real>
void Dequantize(const Tensor& table, int first, int count, f32 scale, Real* to) {
  if constexpr (kIsPacked<Stored>) {
    const u8* bytes = table.as<u8>() + first / Packed<Stored>::kPerByte;
    for (int i = 0; i < count; ++i) to[i] = Narrow<Real>(Packed<Stored>::At(bytes, i) * scale);
  } else {
    MapInLanes(table.as<i8>() + first, to, count, [=](i8 x) { return Narrow<Real>(x * scale); });
  }
}

template <class Stored, class Real>
struct DequantizeRows {
  static Status Prepare(Node& node) {
    const TfLiteAffineQuantization* affine = node.input(1).affine();
    TFTRIM_REQUIRE(node, affine && (affine->scale->size == 1 || affine->quantized_dimension == 0),
                   "the table needs one scale, or one for each row");
    TFTRIM_REQUIRE(node, affine->zero_point->data[0] == 0, "the table's zero point must be 0");
    TFTRIM_TRY(ResizeToRows(node, node.input(1), 2));
    return RequireQuantizedAlong(node, node.input(1), 0);
  }

  static Status Invoke(Node& node) {
    const Tensor& table = node.input(1);
    const TfLiteFloatArray& scales = *table.affine()->scale;
    const int size = RowSize(table);
    return ForEachId(node, table, [&](int i, int id) {
      Dequantize<Stored>(table, id * size, size, scales.data[scales.size == 1 ? 0 : id],
                         node.output(0).as<Real>() + i * size);
    });
  }
};

template <class Stored, class Real>
struct DequantizeBlocks {
  Status Prepare(Node& node) {
    TFTRIM_TRY(ResizeToRows(node, node.input(1), 2));
    return blocks.Prepare(node, node.input(1), RowSize(node.input(1)));
  }

  Status Invoke(Node& node) const {
    const Tensor& table = node.input(1);
    const int size = RowSize(table);
    return ForEachId(node, table, [&](int i, int id) {
      const f16* scale = blocks.stored_scales->as<f16>() + id * blocks.in_row;
      for (int column = 0; column < size; column += blocks.size) {
        Dequantize<Stored>(table, id * size + column, blocks.size, Widen(*scale++),
                           node.output(0).as<Real>() + i * size + column);
      }
    });
  }

  RowBlocks blocks;
};

// Weighted sums of rows. A sparse tensor gives each id a place; the last coordinate only tells
// apart the ids of one sum, which come in a run.
struct CombineRows {
  enum Input { kIds, kPlaces, kDenseShape, kWeights, kTable };

  static Status Prepare(Node& node) {
    const Tensor &ids = node.input(kIds), &places = node.input(kPlaces);
    const Tensor &dense_shape = node.input(kDenseShape), &table = node.input(kTable);
    const int rank = dense_shape.count();
    TFTRIM_REQUIRE(node,
                   ids.rank() == 1 && rank > 0 && node.input(kWeights).count() == ids.count() &&
                       places.shape() == (Shape{2, {ids.count(), rank}}),
                   "each id needs a weight, and an index of the dense shape's rank");
    TFTRIM_REQUIRE(node, table.rank() >= 2, "the table needs 2 or more dimensions");
    Shape shape{};
    for (int axis = 0; axis < rank - 1; ++axis) shape.Append(IndexAt(dense_shape, axis));
    AppendDims(shape, table, 1, table.rank());
    return node.ResizeOutput(0, shape);
  }

  static Status Invoke(Node& node) {
    const Tensor& table = node.input(kTable);
    const int count = node.input(kIds).count(), size = RowSize(table);
    for (int i = 0; i < count; ++i) {
      TFTRIM_REQUIRE(node, SumOf(node, i) >= 0, "index %d is out of range", i);
    }
    const TfLiteCombinerType combiner = node.params<TfLiteEmbeddingLookupSparseParams>().combiner;
    memset(node.output(0).data.data, 0, node.output(0).bytes);
    f32 weights = 0, squares = 0;
    return ForEachId(node, table, [&](int i, int id) {
      const int target = SumOf(node, i);
      const f32 weight = node.input(kWeights).as<f32>()[i];
      const f32* row = table.as<f32>() + id * size;
      f32* sum = node.output(0).as<f32>() + target * size;
      ForEachIndex(size, [&](ptrdiff_t k) { sum[k] += row[k] * weight; });
      weights += weight;
      squares += weight * weight;
      const bool run_goes_on = i + 1 < count && SumOf(node, i + 1) == target;
      if (run_goes_on || combiner == kTfLiteCombinerTypeSum) return;
      const f32 divisor = combiner == kTfLiteCombinerTypeMean ? weights : sqrtf(squares);
      ForEachIndex(size, [&](ptrdiff_t k) { sum[k] /= divisor; });
      weights = squares = 0;
    });
  }

  // The row of the output that an id goes to, or -1.
  static int SumOf(const Node& node, int position) {
    const int rank = node.input(kPlaces).dim(1);
    const i32* place = node.input(kPlaces).as<i32>() + position * rank;
    int row = 0;
    for (int axis = 0; axis < rank - 1; ++axis) {
      const int size = node.output(0).dim(axis);
      if (place[axis] < 0 || place[axis] >= size) return -1;
      row = row * size + place[axis];
    }
    return row;
  }
};

// Rows by their sorted keys. A missing key gives zeros or an empty string, and a hit of 0.
struct RowsByKey {
  enum Input { kWanted, kKeys, kTable };

  static Status Prepare(Node& node) {
    const Tensor& table = node.input(kTable);
    TFTRIM_TRY(ResizeToRows(node, table, 1));
    TFTRIM_REQUIRE(node, node.input(kKeys).count() == table.dim(0), "each row needs one key");
    TFTRIM_REQUIRE(node, table.type != kTfLiteString || table.rank() == 1,
                   "a table of strings must be a vector");
    return node.ResizeOutput(1, node.input(kWanted).shape());
  }

  static Status Invoke(Node& node) {
    const Tensor& table = node.input(kTable);
    const size_t row_bytes = BytesFor(table.type, RowSize(table));
    for (int i = 0; i < node.input(kWanted).dim(0); ++i) {
      const int row = RowOf(node, i);
      node.output(1).as<u8>()[i] = row >= 0;
      if (row_bytes == 0) continue;
      char* to = node.output(0).data.raw + i * row_bytes;
      if (row >= 0) {
        memcpy(to, table.data.raw + row * row_bytes, row_bytes);
      } else {
        memset(to, 0, row_bytes);
      }
    }
    if (table.type != kTfLiteString) return kTfLiteOk;
    TFTRIM_TRY(RequireStrings(node, table));
    return WriteStrings(node, 0, [&](int i) {
      const int row = RowOf(node, i);
      return row >= 0 ? StringAt(table, row) : Text{};
    });
  }

  // -1 if no row has the key.
  static int RowOf(const Node& node, int position) {
    const i32 wanted = node.input(kWanted).as<i32>()[position];
    const i32* keys = node.input(kKeys).as<i32>();
    for (int low = 0, high = node.input(kKeys).count(); low < high;) {
      const int middle = low + (high - low) / 2;
      if (keys[middle] == wanted) return middle;
      if (keys[middle] < wanted) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return -1;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_embedding_lookup) {
  TFTRIM_KERNEL(
      EMBEDDING_LOOKUP, 6, "i32, T -> T",
      (f8e4m3, f8e5m2, f16, bf16, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, bool, c64, c128),
      CopyRows);
  TFTRIM_KERNEL(EMBEDDING_LOOKUP, 6, "i32, T -> T", (i2, i4, u4), CopyPackedRows<T>);
  TFTRIM_KERNEL(EMBEDDING_LOOKUP, 6, "i32, T -> f32", (i2, i4, i8, u8), DequantizeRows<T, f32>);
  TFTRIM_KERNEL(EMBEDDING_LOOKUP, 6, "i32, T -> f16", (i2, i4, i8, u8), DequantizeRows<T, f16>);
  TFTRIM_KERNEL(EMBEDDING_LOOKUP, 6, "i32, blockwise T -> f32", (i2, i4), DequantizeBlocks<T, f32>);
  TFTRIM_KERNEL(EMBEDDING_LOOKUP, 6, "i32, blockwise T -> f16", (i2, i4), DequantizeBlocks<T, f16>);
  TFTRIM_KERNEL(EMBEDDING_LOOKUP_SPARSE, 1, "i32, i32, $i32, T, T -> T", (f32), CombineRows);
  TFTRIM_KERNEL(HASHTABLE_LOOKUP, 1, "i32, i32, T -> T, u8",
                (f8e4m3, f8e5m2, f16, bf16, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, bool,
                 str, c64, c128),
                RowsByKey);
}

}  // namespace tftrim
