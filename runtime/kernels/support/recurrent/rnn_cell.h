// The plain recurrent cell, with float or hybrid products: state = activation(weighted sum).
#pragma once

#include "kernels/support/recurrent/cell_activation.h"
#include "kernels/support/recurrent/gate_sum.h"

namespace tftrim {

template <class Matrix>
class RnnCell {
 public:
  static constexpr CellLayout kLayout{.one_way = {1, 4, 0, 0},
                                      .forward = {1, 4, 10, 0},
                                      .backward = {5, 8, 11, 0},
                                      .aux_input = 9,
                                      .links_batch_major = false};

  Status Prepare(Node& node, const Pass& pass) {
    const CellInputs& at = pass.inputs;
    const GateWeights weights{&node.input(at.weights), node.optional_input(at.aux_weights),
                              &node.input(at.weights + 1)};
    bias_ = &node.input(at.weights + 2);
    TFTRIM_REQUIRE(node, width() > 0, "needs at least one unit");
    TFTRIM_TRY(FindState(node, at.state, pass.batches, width(), state_));
    return sum_.Prepare(node, pass, weights, width(), width());
  }

  int width() const { return bias_->count(); }

  void Run(const Node& node, const Pass& pass) {
    f32* state = state_->as<f32>();
    sum_.Start(node, pass, bias_);
    for (int step = 0; step < pass.steps; ++step) {
      Activate(pass.activation, sum_.Step(node, pass, step, state), state, pass.batches * width());
      pass.Emit(step, state, width());
    }
  }

 private:
  GateSum<Matrix> sum_;
  const Tensor* bias_;
  Tensor* state_;
};

}  // namespace tftrim
