// The LSTM cell in floating point, with float or hybrid products.
#pragma once

#include "kernels/support/recurrent/cell_activation.h"
#include "kernels/support/recurrent/gate_sum.h"
#include "kernels/support/recurrent/lstm_tensors.h"

namespace tftrim {

template <class Matrix>
class LstmCell : LstmTensors {
 public:
  static constexpr CellLayout kLayout = kLstmLayout;

  Status Prepare(Node& node, const Pass& pass) {
    TFTRIM_TRY(Find(node, pass));
    for (int i = first_gate; i < kLstmGates; ++i) {
      const Gate& gate = gates[i];
      TFTRIM_TRY(
          sums_[i].Prepare(node, pass, {gate.input, gate.aux, gate.recurrent}, cells, outputs));
    }
    if (!projection) return kTfLiteOk;
    return projection_.Prepare(node, *projection, pass.batches, pass.asymmetric);
  }

  int width() const { return outputs; }

  void Run(const Node& node, const Pass& pass) {
    for (int i = first_gate; i < kLstmGates; ++i) {
      sums_[i].Start(node, pass, gates[i].norm ? nullptr : gates[i].bias);
    }
    if (projection) projection_.RefreshWeights();
    for (int step = 0; step < pass.steps; ++step) {
      Step(node, pass, step);
      pass.Emit(step, output_state->as<f32>(), outputs);
    }
  }

 private:
  void Step(const Node& node, const Pass& pass, int step) const {
    const int count = pass.batches * cells;
    f32* cell = cell_state->as<f32>();
    const f32* forget = Open(node, pass, step, kForgetGate);
    f32* news = Open(node, pass, step, kCellGate);
    if (first_gate == kInputGate) {
      CombineRows<Times>(news, Open(node, pass, step, kInputGate), count);
    } else {
      ForEachIndex(count, [=](ptrdiff_t i) { news[i] *= 1 - forget[i]; });
    }
    CombineRows<Times>(cell, forget, count);
    CombineRows<Plus>(cell, news, count);
    Clip(cell, count, pass.cell_clip);

    // Unlike the others, this gate peeps at the new state of the cells.
    const f32* output_gate = Open(node, pass, step, kOutputGate);
    f32* hidden = projection ? news : output_state->as<f32>();
    Activate(pass.activation, cell, hidden, count);
    CombineRows<Times>(hidden, output_gate, count);
    if (projection) Project(node, pass, hidden);
  }

  // The values of a gate, for all batches.
  f32* Open(const Node& node, const Pass& pass, int step, LstmGate which) const {
    const Gate& gate = gates[which];
    f32* values = sums_[which].Step(node, pass, step, output_state->as<f32>());
    for (int batch = 0; batch < pass.batches; ++batch) {
      f32* row = values + batch * cells;
      if (gate.peephole) {
        const f32* cell = cell_state->as<f32>() + batch * cells;
        const auto weight = Matrix::ValuesOf(*gate.peephole);
        ForEachIndex(cells, [=](ptrdiff_t i) { row[i] += weight(i) * cell[i]; });
      }
      if (gate.norm) Normalize(row, gate.norm->as<f32>(), gate.bias->as<f32>());
    }
    Activate(which == kCellGate ? pass.activation : kTfLiteActSigmoid, values, values,
             pass.batches * cells);
    return values;
  }

  // Sums in order, as TensorFlow does, so that a hybrid cell gets the same bits.
  void Normalize(f32* row, const f32* weights, const f32* bias) const {
    f32 total = 0, squares = 0;
    for (int i = 0; i < cells; ++i) total += row[i];
    const f32 mean = total / cells;
    for (int i = 0; i < cells; ++i) squares += (row[i] - mean) * (row[i] - mean);
    const f32 factor = 1 / sqrtf(squares / cells + 1e-8f);
    ForEachIndex(cells,
                 [=](ptrdiff_t i) { row[i] = (row[i] - mean) * factor * weights[i] + bias[i]; });
  }

  void Project(const Node& node, const Pass& pass, const f32* hidden) const {
    f32* result = output_state->as<f32>();
    projection_.Multiply(node, hidden, result);
    for (int batch = 0; projection_bias && batch < pass.batches; ++batch) {
      CombineRows<Plus>(result + batch * outputs, projection_bias->as<f32>(), outputs);
    }
    Clip(result, pass.batches * outputs, pass.projection_clip);
  }

  static void Clip(f32* values, int count, f32 limit) {
    if (limit > 0)
      MapInLanes(values, values, count, [=](f32 x) { return Clamp(x, -limit, limit); });
  }

  GateSum<Matrix> sums_[kLstmGates];
  Matrix projection_;
};

}  // namespace tftrim
