// Shapes, and accessors on TensorFlow Lite's own tensor struct.
#pragma once

#include "core/memory.h"
#include "core/model_limits.h"

namespace tftrim {

// Write a literal as `Shape{2, {rows, columns}}`.
struct Shape {
  // Stands for a dimension that did not fit; resizing to it fails.
  static constexpr int kInvalid = -1;

  int rank;
  int dims[kMaxRank];

  int& operator[](int axis) { return dims[axis]; }
  int operator[](int axis) const { return dims[axis]; }
  bool operator==(const Shape& other) const;

  // Takes any value, so that arithmetic on untrusted sizes can be done in 64 bits. A negative or
  // huge dimension, or one too many, makes the shape invalid.
  void Append(int64_t dim);
  // The number of elements, or -1 if it, or the product of the dimensions above 0, exceeds an int.
  int CheckedCount() const;
  // The product of the dimensions in [begin, end), for a valid shape.
  int Product(int begin, int end) const;
};

// The `params` of both kinds of blockwise quantization. Blocks of the first kind lie along a row.
// Those of the second, here called tiles, have a side along every axis.
struct BlockQuantization : TfLiteBlockwiseQuantization {
  TfLiteIntArray* tile_shape;
};

// Adds no fields. Every tensor has a valid shape, so its elements can be indexed with an int.
struct Tensor : TfLiteTensor {
  int rank() const { return dims->size; }
  int dim(int axis) const { return dims->data[axis]; }
  // 1 for a scalar.
  int last_dim() const { return rank() ? dim(rank() - 1) : 1; }
  Shape shape() const;
  int count() const;

  template <class T>
  T* as() {
    return static_cast<T*>(data.data);
  }
  template <class T>
  const T* as() const {
    return static_cast<const T*>(data.data);
  }

  // Its data is there during prepare and never changes: a constant of the model, or one folded from
  // such constants. Work derived from it, such as packing, needs doing only once.
  bool is_constant() const { return allocation != nullptr; }

  // Null unless it is quantized per tensor or per channel.
  const TfLiteAffineQuantization* affine() const {
    return quantization.type == kTfLiteAffineQuantization
               ? static_cast<const TfLiteAffineQuantization*>(quantization.params)
               : nullptr;
  }
};

// 0 for types without a fixed size.
int ElementBits(TfLiteType type);

// For elements smaller than a byte, rounded up. SIZE_MAX on overflow.
size_t BytesFor(TfLiteType type, int count);

// Gives a tensor that owns heap memory room for `bytes`, keeping its data if asked to.
bool Reallocate(const Allocator& allocator, TfLiteTensor& tensor, size_t bytes, bool keep_data);

}  // namespace tftrim
