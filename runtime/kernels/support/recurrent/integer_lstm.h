// What the two integer forms of the LSTM cell share: int8 inputs, weights and outputs, and an int16
// cell state.
#pragma once

#include "kernels/support/numbers/power_of_two.h"
#include "kernels/support/recurrent/integer_matrix.h"
#include "kernels/support/recurrent/lstm_tensors.h"

namespace tftrim {

class IntegerLstm : protected LstmTensors {
 public:
  static constexpr CellLayout kLayout = kLstmLayout;

  int width() const { return outputs; }

 protected:
  Status Prepare(Node& node, const Pass& pass) {
    TFTRIM_TRY(Find(node, pass));
    TFTRIM_REQUIRE(node, pass.ShapeOfWidth(cells).CheckedCount() >= 0, "the gates are too large");
    TFTRIM_TRY(RequireQuantized(node, *pass.input));
    TFTRIM_TRY(RequireQuantized(node, *output_state));
    TFTRIM_TRY(RequireQuantized(node, *cell_state));
    TFTRIM_REQUIRE(node,
                   IsNearPowerOfTwo(cell_state->params.scale, cell_exponent_) &&
                       cell_exponent_ >= -30 && cell_exponent_ <= -3,
                   "the cell state's scale needs to be a power of two, from 2^-30 to 2^-3");
    cell_limit_ = TruncateSaturating<i16>(pass.cell_clip / cell_state->params.scale);
    output_limit_ =
        Max<i8>(TruncateSaturating<i8>(pass.projection_clip / pass.output->params.scale), 0);
    count_ = pass.batches * cells;
    sums_ = node.RequestScratch(pass.batches * Max(cells, outputs), sizeof(i32));
    return kTfLiteOk;
  }

  // The two products of a gate, in steps of the given scales.
  Status PrepareProducts(Node& node, const Pass& pass, int which, const Tensor* bias,
                         f32 input_scale, f32 state_scale) {
    const Gate& gate = gates[which];
    Products& products = products_[which];
    TFTRIM_TRY(RequireMatrix(node, gate.input, cells, pass.input->last_dim()));
    TFTRIM_TRY(RequireMatrix(node, gate.recurrent, cells, outputs));
    products.of_input = node.RequestScratch(pass.rows() * cells, sizeof(i32));
    products.values = node.RequestScratch(count_, sizeof(i16));
    TFTRIM_TRY(products.input.Prepare(node, *gate.input, bias, pass.rows(), pass.input->params,
                                      input_scale));
    return products.recurrent.Prepare(node, *gate.recurrent, nullptr, pass.batches,
                                      output_state->params, state_scale);
  }

  // Multiplies the input of all steps.
  void Start(const Node& node, const Pass& pass) {
    for (int i = first_gate; i < kLstmGates; ++i) {
      Products& products = products_[i];
      products.input.RefreshWeights();
      products.recurrent.RefreshWeights();
      products.input.Multiply(node, pass.input->as<i8>(), node.scratch<i32>(products.of_input));
    }
  }

  // For each cell of each batch, gives `combine(product of the input, product of the state)`.
  template <class Combine>
  i16* SumGate(const Node& node, const Pass& pass, int step, int which, Combine combine) const {
    const Products& products = products_[which];
    i32* of_state = node.scratch<i32>(sums_);
    i16* values = node.scratch<i16>(products.values);
    products.recurrent.Multiply(node, output_state->as<i8>(), of_state);
    for (int batch = 0, at = 0; batch < pass.batches; ++batch) {
      const i32* of_input = node.scratch<i32>(products.of_input) + pass.Row(step, batch) * cells;
      for (int i = 0; i < cells; ++i, ++at) {
        values[at] = Saturate<i16>(combine(of_input[i], of_state[at]));
      }
    }
    return values;
  }

  // The gates are Q0. `admit` is null if the input gate is coupled to the forget gate.
  void UpdateCells(const i16* admit, const i16* forget, const i16* news) const {
    i16* cell = cell_state->as<i16>();
    for (int i = 0; i < count_; ++i) {
      const i16 share = admit ? admit[i] : INT16_MAX - forget[i];
      const i16 kept = RoundingShiftRight(forget[i] * cell[i], 15);
      // It exceeds 16 bits where the state's range is less than 1.
      const i32 added = RoundingShiftRight(share * news[i], 30 + cell_exponent_);
      cell[i] = Limit(Saturate<i16>(kept + added), cell_limit_);
    }
  }

  i8 ProjectedOutput(i32 steps) const {
    return Limit(Saturate<i8>(steps + output_state->params.zero_point), output_limit_);
  }

  int count_;  // of cells in all batches
  int cell_exponent_;
  size_t sums_;

 private:
  struct Products {
    IntegerMatrix input;
    IntegerMatrix recurrent;
    size_t of_input;
    size_t values;
  };

  static i32 Limit(i32 value, i32 limit) { return limit ? Clamp(value, -limit, limit) : value; }

  Products products_[kLstmGates];
  i32 cell_limit_;
  i32 output_limit_;
};

}  // namespace tftrim
