// An 8-bit matrix product on the microkernels. It gives exact 32-bit sums,
//
//   bias + sum of (input - input zero point) * (weight - weight zero point),
//
// a block at a time, to whatever step the op scales them with.
#pragma once

#include "kernels/support/products/patches.h"
#include "ukernels/i8_gemm.h"
#include "ukernels/requantization.h"

namespace tftrim {

// The input is first copied ("staged") into the form that the processor's multiply-add takes.
class IntegerProduct : PanelProduct {
 public:
  struct Operands {
    bool input_is_unsigned;
    int32_t input_zero_point;
    int32_t weight_zero_point;
  };

  // The weights are integers of 2, 4 or 8 bits, and the bias is int32. `staged_count` is the
  // input's size.
  Status Prepare(Node& node, const Patches& patches, const WeightMatrices& weights,
                 const Operands& operands, size_t staged_count);

  // Call before Prepare, to have `totals()`.
  Status KeepTotals(Node& node, const WeightMatrices& weights) {
    if (is_packed_) return kTfLiteOk;
    const size_t count = SizeProduct(weights.matrices, weights.columns);
    return weights.is_constant() ? node.AllocateLasting(totals_, count)
                                 : node.Allocate(totals_, count);
  }
  // For each column of a matrix, the sum of its weights less their zero point.
  const int32_t* totals(int matrix) const { return totals_ + matrix * weights_.columns; }

  // Call once in each invoke, before Run: it packs weights that are not constant.
  void RefreshWeights();

  // These two fill the staged input, from element `at` on.
  void Stage(const Node& node, size_t at, const void* input, size_t count) const;
  void StageRepeated(const Node& node, size_t at, int32_t value, size_t count) const;

  // Multiplies the staged input from element `at` on, and calls `finish(const SumBlock&)`.
  template <class Finish>
  void Run(const Node& node, size_t at, int matrix, const Finish& finish) const {
    RunFrom(node, Staged(node, at), matrix, finish);
  }
  // For an input that is staged as it is needed.
  template <class Finish>
  void RunFrom(const Node& node, RowSource staged, int matrix, const Finish& finish) const {
    ForEachBlock(
        node, staged, matrix, [&](const GemmBlock& block, int row, int column, int thread) {
          int32_t* sums = node.scratch<int32_t>(sums_) + thread * kBlockRows * panel_.columns;
          int32_t* excess = node.scratch<int32_t>(excess_) + thread * kBlockRows * excess_lanes();
          microkernels_.multiply(block, zero_point_column_, excess, sums);
          finish(SumBlock{sums, panel_.columns, row, block.row_count, column, block.columns});
        });
  }

  uint8_t* Staged(const Node& node, size_t at) const {
    return node.scratch<uint8_t>(staged_ + at * element_bytes());
  }

 private:
  int element_bytes() const { return panel_.element_bytes; }
  int excess_lanes() const { return weight_zero_point_ ? panel_.lanes : 0; }
  // An input value as it is once staged.
  int32_t StagedValue(int32_t value) const;
  void PackPanel(int matrix, int first_column) const;
  void SumColumns() const;
  template <class Step>
  bool TurnSteps(int first, int columns, int width, uint8_t* packed) const;
  int32_t PackColumn(int first, int width, uint8_t* packed) const;

  I8Gemm microkernels_;
  Operands operands_;
  int32_t weight_zero_point_;  // for the weights as signed bytes
  uint8_t* zero_point_column_;
  int32_t* totals_;
  size_t staged_;
  size_t sums_;
  size_t excess_;
};

}  // namespace tftrim
