// A product of floats and quantized weights. Each slice of the input is quantized with a scale of
// its own, the integer microkernels multiply, and the sums are scaled back to floats.
#pragma once

#include "kernels/support/products/integer_product.h"
#include "kernels/support/quantization/row_quantization.h"

namespace tftrim {

class HybridProduct {
 public:
  struct Slices {
    int count;
    int length;  // in elements of the input
    int rows;    // of the product
    bool asymmetric;
  };

  // Where a product goes: data = clamp(product + addend).
  struct Target {
    f32* data;
    size_t stride;
    const f32* addend;  // may be null
    size_t addend_stride;
    Range<f32> clamp;
  };

  // The weights' bias is not read. `staged_count` is the size of the input once padded.
  Status Prepare(Node& node, const Patches& patches, WeightMatrices weights, const Slices& slices,
                 size_t staged_count);

  // Call one of these after Prepare. The first repeats the channels' scales across the columns.
  Status UseChannelScales(const Node& node, const Tensor& filter, int channel_axis);
  f32& scale(int matrix, int column) { return scales_[matrix * columns_ + column]; }

  // Makes Run round as TensorFlow's per-channel convolution does. In a deep model, a last bit that
  // differs can change how the next layer's input is quantized.
  void ApplyScalesInTurn(bool in_turn) { scales_in_turn_ = in_turn; }

  // Call once in each invoke, first.
  void Quantize(const Node& node, const f32* input);

  // These two fill the staged input, from element `at` on.
  void Stage(const Node& node, size_t at, size_t from, size_t count) const {
    product_.Stage(node, at, node.scratch<i8>(quantized_ + from), count);
  }
  void StageZeros(const Node& node, size_t at, int slice, size_t count) const {
    product_.StageRepeated(node, at, quantizations_[slice].zero_point, count);
  }

  // Quantizes and stages an input that needs no padding.
  void StageAll(const Node& node, const f32* input) {
    Quantize(node, input);
    Stage(node, 0, 0, static_cast<size_t>(slices_.count) * slices_.length);
  }

  // Multiplies the staged input from element `at` on, which lies in `first_slice`.
  void Run(const Node& node, size_t at, int first_slice, int matrix, const Target& target) const;

 private:
  void ViewWeights();

  IntegerProduct product_;
  const Tensor* stored_weights_;
  Tensor weights_;
  Slices slices_;
  RowQuantizer quantizer_;
  RowQuantization* quantizations_;
  int matrices_;
  int columns_;
  f32* scales_;
  f32* zeros_;
  size_t quantized_;
  bool scales_in_turn_;
};

}  // namespace tftrim
