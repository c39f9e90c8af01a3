// What an RNN cell and each gate of an LSTM add up: a bias, and weighted inputs and state.
#pragma once

#include "kernels/support/loops/combiners.h"
#include "kernels/support/recurrent/recurrence.h"

namespace tftrim {

struct GateWeights {
  const Tensor* input;
  const Tensor* aux;
  const Tensor* recurrent;  // a matrix, or the floats on its diagonal
};

// The inputs do not depend on the state, so their products are taken for all steps at once.
template <class Matrix>
class GateSum {
 public:
  Status Prepare(Node& node, const Pass& pass, const GateWeights& weights, int units,
                 int state_width) {
    units_ = units;
    TFTRIM_REQUIRE(node, pass.ShapeOfWidth(units).CheckedCount() >= 0, "the gates are too large");
    of_inputs_ = node.RequestScratch(pass.rows() * units, sizeof(f32));
    sums_ = node.RequestScratch((pass.aux_input ? pass.rows() : pass.batches) * units, sizeof(f32));
    const auto prepare = [&](Matrix& matrix, const Tensor* values, int rows, int depth) {
      TFTRIM_TRY(RequireMatrix(node, values, units, depth));
      return matrix.Prepare(node, *values, rows, pass.asymmetric);
    };
    TFTRIM_TRY(prepare(input_, weights.input, pass.rows(), pass.input->last_dim()));
    if (pass.aux_input) {
      TFTRIM_TRY(prepare(aux_, weights.aux, pass.rows(), pass.aux_input->last_dim()));
    }
    diagonal_ = weights.recurrent->rank() == 1 ? weights.recurrent : nullptr;
    if (!diagonal_) return prepare(recurrent_, weights.recurrent, pass.batches, state_width);
    TFTRIM_REQUIRE(node, diagonal_->type == kTfLiteFloat32 && state_width == units,
                   "diagonal weights need to be float32, and the output as wide as the cell");
    return RequireVector(node, diagonal_, units);
  }

  // Call once in each invoke, before the steps. The bias may be null.
  void Start(const Node& node, const Pass& pass, const Tensor* bias) {
    f32 *of_inputs = node.scratch<f32>(of_inputs_), *of_aux = sums(node);
    input_.RefreshWeights();
    input_.Multiply(node, pass.input->as<f32>(), of_inputs);
    for (int row = 0; bias && row < pass.rows(); ++row) {
      CombineRows<Plus>(of_inputs + row * units_, bias->as<f32>(), units_);
    }
    if (pass.aux_input) {
      aux_.RefreshWeights();
      aux_.Multiply(node, pass.aux_input->as<f32>(), of_aux);
      CombineRows<Plus>(of_inputs, of_aux, pass.rows() * units_);
    }
    if (!diagonal_) recurrent_.RefreshWeights();
  }

  // Returns a row of sums for each batch, which the caller may change.
  f32* Step(const Node& node, const Pass& pass, int step, const f32* state) const {
    if (!diagonal_) recurrent_.Multiply(node, state, sums(node));
    for (int batch = 0; batch < pass.batches; ++batch) {
      f32* row = sums(node) + batch * units_;
      if (diagonal_) {
        memcpy(row, state + batch * units_, units_ * sizeof(f32));
        CombineRows<Times>(row, diagonal_->as<f32>(), units_);
      }
      CombineRows<Plus>(row, node.scratch<f32>(of_inputs_) + pass.Row(step, batch) * units_,
                        units_);
    }
    return sums(node);
  }

 private:
  f32* sums(const Node& node) const { return node.scratch<f32>(sums_); }

  Matrix input_;
  Matrix aux_;
  Matrix recurrent_;
  const Tensor* diagonal_;
  size_t of_inputs_;
  size_t sums_;
  int units_;
};

}  // namespace tftrim
