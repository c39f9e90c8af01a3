// The integer LSTM cell whose products are each cut to 8 bits: TensorFlow's "8x8_8".
#pragma once

#include "kernels/support/numbers/portable_math.h"
#include "kernels/support/recurrent/integer_lstm.h"

namespace tftrim {

// It is always normalized and projected, couples its input gate, and ignores peepholes. Each gate
// has three intermediates: its sum, the product of the input, and that of the state.
class NarrowLstmCell : public IntegerLstm {
 public:
  static constexpr int kIntermediates = 3 * kLstmGates;

  Status Prepare(Node& node, const Pass& pass) {
    TFTRIM_TRY(IntegerLstm::Prepare(node, pass));
    TFTRIM_REQUIRE(node, gates[kOutputGate].norm && projection_bias && cell_exponent_ == -15,
                   "with 12 intermediates, needs layer normalization, a projection with a bias, "
                   "and the scale 2^-15 for the cell state");
    first_gate = kForgetGate;
    for (int i = first_gate; i < kLstmGates; ++i) {
      const auto part = [&](int index) { return node.intermediate(3 * i + index)->params; };
      const auto sum = part(0), input = part(1), state = part(2);
      terms_[i].of_input = {Multiplier::Of(input.scale / sum.scale),
                            Saturate<i8>(input.zero_point)};
      terms_[i].of_state = {Multiplier::Of(state.scale / sum.scale),
                            Saturate<i8>(state.zero_point)};
      TFTRIM_TRY(PrepareProducts(node, pass, i, nullptr, input.scale, state.scale));
    }
    // TensorFlow reads this factor from the wrong place, where it is as good as zero.
    terms_[kOutputGate].of_state.to_sum = {};
    to_output_ = Multiplier::Of(projection->params.scale * 0x1p-15f / output_state->params.scale);
    return kTfLiteOk;
  }

  void Run(const Node& node, const Pass& pass) {
    Start(node, pass);
    for (int step = 0; step < pass.steps; ++step) {
      UpdateCells(nullptr, Open(node, pass, step, kForgetGate), Open(node, pass, step, kCellGate));
      i16* hidden = Open(node, pass, step, kOutputGate);
      for (int i = 0; i < count_; ++i) {
        const i16 squashed = Truncate(PortableTanh(cell_state->as<i16>()[i] * 0x1p-15));
        hidden[i] = RoundingShiftRight(hidden[i] * squashed, 15);
      }
      for (int batch = 0; batch < pass.batches; ++batch) {
        Project(hidden + batch * cells, output_state->as<i8>() + batch * outputs);
      }
      pass.Emit(step, output_state->as<i8>(), outputs);
    }
  }

 private:
  struct Term {
    Multiplier to_sum;
    i32 zero_point;

    i32 operator()(i32 product) const {
      return to_sum.Scale(Saturate<i8>(product + zero_point) - zero_point);
    }
  };

  static i16 Truncate(f32 fraction) { return TruncateSaturating<i16>(fraction * 0x1p15f); }

  i16* Open(const Node& node, const Pass& pass, int step, int which) const {
    i16* values = SumGate(node, pass, step, which, [&](i32 of_input, i32 of_state) {
      return terms_[which].of_input(of_input) + terms_[which].of_state(of_state);
    });
    for (int at = 0; at < count_; at += cells) Normalize(gates[which], values + at);
    for (int i = 0; i < count_; ++i) {
      const f64 x = values[i] * 0x1p-12;
      values[i] = which == kCellGate ? Truncate(PortableTanh(x))
                                     : Truncate(1 / (1 + static_cast<f32>(PortableExp(-x))));
    }
    return values;
  }

  // In floating point, to a Q3.
  void Normalize(const Gate& gate, i16* row) const {
    f32 total = 0, squares = 0;
    for (int i = 0; i < cells; ++i) {
      total += row[i];
      squares += row[i] * row[i];
    }
    const f32 mean = total / cells, variance = squares / cells - mean * mean;
    const f32 factor = 1 / sqrtf(variance == 0 ? 1e-8f : variance), scale = gate.norm->params.scale;
    for (int i = 0; i < cells; ++i) {
      const f32 weighted = (row[i] - mean) * factor * gate.norm->as<i16>()[i] * scale;
      const f32 bias = gate.bias->as<i32>()[i] * (scale * 0x1p-10f);
      row[i] = TruncateSaturating<i16>(roundf((weighted + bias) * 0x1p12f));
    }
  }

  void Project(const i16* hidden, i8* result) const {
    const i8* weights = projection->as<i8>();
    for (int output = 0; output < outputs; ++output) {
      i64 sum = projection_bias->as<i32>()[output];
      for (int i = 0; i < cells; ++i) sum += hidden[i] * *weights++;
      result[output] = ProjectedOutput(to_output_.ScaleWide(sum));
    }
  }

  struct {
    Term of_input;
    Term of_state;
  } terms_[kLstmGates];
  Multiplier to_output_;
};

}  // namespace tftrim
