#include "kernels/support/recurrent/lstm_tensors.h"

namespace tftrim {
namespace {

// Distances from the first of a cell's weights.
constexpr int kRecurrent = 4, kPeepholes = 8, kBiases = 11, kProjection = 15;

LstmTensors::Gate GateOf(const Node& node, const CellInputs& at, int gate) {
  const auto among = [&](int first) { return first ? node.optional_input(first + gate) : nullptr; };
  // The cell gate has no peephole, and no place for one.
  const int peepholes = gate == kCellGate ? 0 : at.weights + kPeepholes - (gate > kCellGate);
  return {among(at.weights),
          among(at.weights + kRecurrent),
          among(at.weights + kBiases),
          among(at.aux_weights),
          among(peepholes),
          among(at.norm_weights)};
}

}  // namespace

Status LstmTensors::Find(const Node& node, const Pass& pass) {
  const CellInputs& at = pass.inputs;
  for (int i = 0; i < kLstmGates; ++i) gates[i] = GateOf(node, at, i);
  first_gate = gates[kInputGate].input ? kInputGate : kForgetGate;
  const Gate& last = gates[kOutputGate];
  cells = last.bias->count();
  outputs = last.recurrent->last_dim();
  TFTRIM_REQUIRE(node, cells > 0, "needs at least one cell");

  for (int i = first_gate; i < kLstmGates; ++i) {
    const Gate& gate = gates[i];
    TFTRIM_REQUIRE(node,
                   gate.recurrent && gate.bias && !gate.norm == !last.norm &&
                       (i == kCellGate || !gate.peephole == !last.peephole),
                   "each gate needs the tensors that the others have");
    TFTRIM_TRY(RequireVector(node, gate.bias, cells));
    TFTRIM_TRY(RequireVector(node, gate.peephole, cells));
    TFTRIM_TRY(RequireVector(node, gate.norm, cells));
  }

  projection = node.optional_input(at.weights + kProjection);
  projection_bias = node.optional_input(at.weights + kProjection + 1);
  if (projection) {
    TFTRIM_TRY(RequireMatrix(node, projection, outputs, cells));
    TFTRIM_TRY(RequireVector(node, projection_bias, outputs));
  } else {
    TFTRIM_REQUIRE(node, outputs == cells && !projection_bias, "needs projection weights");
  }
  TFTRIM_TRY(FindState(node, at.state, pass.batches, outputs, output_state));
  return FindState(node, at.state + 1, pass.batches, cells, cell_state);
}

}  // namespace tftrim
