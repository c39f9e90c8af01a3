// The usual integer LSTM cell, whose products are summed in 16 bits.
#pragma once

#include "kernels/support/recurrent/integer_lstm.h"
#include "kernels/support/recurrent/q_activation.h"

namespace tftrim {

// TensorFlow's "8x8_16". Its intermediates give the scales of the four gates before they are
// normalized, and the quantization of the result before it is projected.
class IntegerLstmCell : public IntegerLstm {
 public:
  static constexpr int kIntermediates = kLstmGates + 1;

  Status Prepare(Node& node, const Pass& pass) {
    TFTRIM_REQUIRE(node, node.intermediates->size == kIntermediates,
                   "needs 5 intermediate tensors");
    TFTRIM_TRY(IntegerLstm::Prepare(node, pass));
    for (int i = first_gate; i < kLstmGates; ++i) TFTRIM_TRY(PrepareGate(node, pass, i));

    TFTRIM_TRY(RequireQuantized(node, *node.intermediate(kLstmGates)));
    TfLiteQuantizationParams hidden = node.intermediate(kLstmGates)->params;
    to_hidden_ = Multiplier::Of(static_cast<f32>(0x1p-30 / hidden.scale));
    if (projection) hidden.zero_point = -hidden.zero_point;
    hidden_zero_point_ = hidden.zero_point;
    if (!projection) return kTfLiteOk;
    hidden_ = node.RequestScratch(count_, sizeof(i8));
    return projection_.Prepare(node, *projection, projection_bias, pass.batches, hidden,
                               output_state->params.scale);
  }

  void Run(const Node& node, const Pass& pass) {
    Start(node, pass);
    if (projection) projection_.RefreshWeights();
    for (int step = 0; step < pass.steps; ++step) {
      const auto open = [&](int gate) { return Open(node, pass, step, gate); };
      UpdateCells(first_gate == kInputGate ? open(kInputGate) : nullptr, open(kForgetGate),
                  open(kCellGate));
      UpdateOutput(node, pass, open(kOutputGate));
      pass.Emit(step, output_state->as<i8>(), outputs);
    }
  }

 private:
  struct Scaling {
    Multiplier of_peephole;
    Multiplier of_norm;
    i32 least_variance;
  };

  Status PrepareGate(Node& node, const Pass& pass, int which) {
    const Gate& gate = gates[which];
    Scaling& scaling = scalings_[which];
    f32 scale = 0x1p-12f;
    if (gate.norm) {
      TFTRIM_TRY(RequireQuantized(node, *node.intermediate(which)));
      scale = node.intermediate(which)->params.scale;
      scaling.of_norm = Multiplier::Of(gate.norm->params.scale * 0x1p12);
      scaling.least_variance = Max(TruncateSaturating<i32>(10000 * gate.norm->params.scale), 1);
    }
    if (gate.peephole) {
      TFTRIM_REQUIRE(node, gate.peephole->type == kTfLiteInt16 && outputs <= cells,
                     "peepholes need int16 weights, and no more outputs than cells");
      const f64 cell_scale = 1.0 / (1 << -cell_exponent_);
      scaling.of_peephole =
          Multiplier::Of(static_cast<f32>(cell_scale * gate.peephole->params.scale / scale));
    }
    return PrepareProducts(node, pass, which, gate.norm ? nullptr : gate.bias, scale, scale);
  }

  const i16* Open(const Node& node, const Pass& pass, int step, int which) const {
    i16* values = SumGate(node, pass, step, which, [](i32 of_input, i32 of_state) {
      return Saturate<i16>(of_input) + of_state;
    });
    if (gates[which].peephole) Peep(pass, which, values);
    for (int at = 0; gates[which].norm && at < count_; at += cells) Normalize(which, values + at);
    for (int i = 0; i < count_; ++i) {
      values[i] = which == kCellGate ? q::Tanh(values[i], q::kGateBits) : q::Logistic(values[i]);
    }
    return values;
  }

  // TensorFlow takes the rows to be as wide as the output here, though a projection makes that
  // narrower than the cells. Models were checked against that, so it stays.
  void Peep(const Pass& pass, int which, i16* values) const {
    const i16 *weights = gates[which].peephole->as<i16>(), *cell = cell_state->as<i16>();
    const Multiplier to_gate = scalings_[which].of_peephole;
    for (int batch = 0; batch < pass.batches; ++batch) {
      for (int i = 0, at = batch * (pass.time_major ? outputs : cells); i < outputs; ++i, ++at) {
        values[at] = Saturate<i16>(values[at] + to_gate.Scale(weights[i] * cell[at]));
      }
    }
  }

  // The mean and the normalized values have 10 bits after the binary point.
  void Normalize(int which, i16* row) const {
    constexpr i32 kOne = 1 << 10, kOneSquared = kOne * kOne;
    i64 total = 0, squares = 0;
    for (int i = 0; i < cells; ++i) {
      total += row[i];
      squares += row[i] * row[i];
    }
    const i32 mean = total * kOne / cells;
    const i32 variance = (squares * (kOneSquared / cells) - i64{mean} * mean) / kOneSquared;
    const Scaling& scaling = scalings_[which];
    const Multiplier to_unit =
        q::InverseSquareRoot(variance < 1 ? scaling.least_variance : variance);
    const i16* weights = gates[which].norm->as<i16>();
    const i32* bias = gates[which].bias->as<i32>();
    for (int i = 0; i < cells; ++i) {
      const i32 weighted = to_unit.Scale(row[i] * kOne - mean) * weights[i] + bias[i];
      row[i] = Saturate<i16>(scaling.of_norm.Scale(RoundingShiftRight(weighted, 10)));
    }
  }

  void UpdateOutput(const Node& node, const Pass& pass, const i16* gate) const {
    i8* result = output_state->as<i8>();
    i8* hidden = projection ? node.scratch<i8>(hidden_) : result;
    const i16* cell = cell_state->as<i16>();
    const int cell_bits = 15 + cell_exponent_;
    for (int i = 0; i < count_; ++i) {
      const i16 squashed = q::Tanh(q::Shift(cell[i], Min(cell_bits, 0)), Max(cell_bits, 0));
      hidden[i] = Saturate<i8>(to_hidden_.Scale(gate[i] * squashed) + hidden_zero_point_);
    }
    if (!projection) return;
    i32* sums = node.scratch<i32>(sums_);
    projection_.Multiply(node, hidden, sums);
    for (int i = 0; i < pass.batches * outputs; ++i) result[i] = ProjectedOutput(sums[i]);
  }

  Scaling scalings_[kLstmGates];
  Multiplier to_hidden_;
  i32 hidden_zero_point_;
  IntegerMatrix projection_;
  size_t hidden_;
};

}  // namespace tftrim
