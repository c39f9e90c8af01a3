// A product of int16 inputs and 8-bit weights, as two 8-bit products: of the inputs' high bytes and
// of their low bytes. The sums are exact for rows of up to 131,071 elements.
#pragma once

#include "kernels/support/numbers/element_types.h"
#include "kernels/support/products/integer_product.h"

namespace tftrim {

class Int16Product {
 public:
  // Part of a row of the product.
  struct Sums {
    const i64* values;
    int row;
    int first_column;
    int count;
  };

  // The bias is int32 or int64. `staged_count` is the input's size.
  Status Prepare(Node& node, const Patches& patches, WeightMatrices weights, i32 weight_zero_point,
                 size_t staged_count);

  // Call once in each invoke, before Run: it packs weights that are not constant.
  void RefreshWeights() { product_.RefreshWeights(); }

  // These two fill the staged input, from element `at` on.
  void Stage(const Node& node, size_t at, const i16* input, size_t count) const;
  void StageZeros(const Node& node, size_t at, size_t count) const;

  // Multiplies the staged input from element `at` on, and calls `finish(const Sums&)`.
  template <class Finish>
  void Run(const Node& node, size_t at, int matrix, const Finish& finish) const {
    RunErased(node, at, matrix, &finish, [](const void* erased, const Sums& sums) {
      (*static_cast<const Finish*>(erased))(sums);
    });
  }

 private:
  void RunErased(const Node& node, size_t at, int matrix, const void* context,
                 void (*finish)(const void*, const Sums&)) const;

  IntegerProduct product_;
  const Tensor* bias_;
  int columns_;
  size_t low_bytes_;  // where they begin in the staged input, after the high ones
  size_t high_sums_;
};

}  // namespace tftrim
