// The tensors of an LSTM cell, found and checked alike for every kind of arithmetic.
#pragma once

#include "kernels/support/recurrent/recurrence.h"

namespace tftrim {

// In the order of the op's inputs.
enum LstmGate { kInputGate, kForgetGate, kCellGate, kOutputGate, kLstmGates };

inline constexpr CellLayout kLstmLayout{.one_way = {1, 18, 0, 20},
                                        .forward = {1, 35, 40, 0},
                                        .backward = {18, 37, 44, 0},
                                        .aux_input = 39,
                                        .links_batch_major = true};

struct LstmTensors {
  struct Gate {
    const Tensor* input;
    const Tensor* recurrent;
    const Tensor* bias;
    // These may be null.
    const Tensor* aux;
    const Tensor* peephole;
    const Tensor* norm;
  };

  // The shapes of the gates' matrices are left to whoever multiplies by them.
  Status Find(const Node& node, const Pass& pass);

  Gate gates[kLstmGates];
  // The forget gate, if the input gate is coupled to it (CIFG) and so has no tensors.
  int first_gate;
  const Tensor* projection;
  const Tensor* projection_bias;
  Tensor* output_state;
  Tensor* cell_state;
  int cells;
  int outputs;
};

}  // namespace tftrim
