// LSTM's basic kernel on float32.
#include "kernels/kernel.h"
#include "kernels/support/products/float_product.h"
#include "kernels/support/recurrent/basic_lstm.h"
#include "kernels/support/recurrent/cell_activation.h"

namespace tftrim {
namespace {

struct FloatBasicLstm : BasicLstm {
  Status Prepare(Node& node) {
    TFTRIM_TRY(BasicLstm::Prepare(node));
    return product.Prepare(node, patches(), weights(node));
  }

  Status Invoke(Node& node) {
    f32* gates = node.output(kGates).as<f32>();
    product.RefreshWeights();
    product.Run(node, Join<f32>(node), gates, kGateCount * cells, ActivationRange<f32>({}));
    for (int at = 0; at < batches * cells; at += cells, gates += kGateCount * cells) {
      const f32* last = node.input(kLastState).as<f32>() + at;
      f32* state = node.output(kState).as<f32>() + at;
      f32* output = node.output(kOutput).as<f32>() + at;
      ForEachIndex(cells, [=, cells = cells](ptrdiff_t i) {
        const f32* gate = gates + i;
        state[i] = CellLogistic(gate[kAdmit * cells]) * CellTanh(gate[kNews * cells]) +
                   CellLogistic(gate[kForget * cells]) * last[i];
        output[i] = CellLogistic(gate[kReveal * cells]) * CellTanh(state[i]);
      });
    }
    FeedBack(node);
    return kTfLiteOk;
  }

  FloatProduct product;
};

}  // namespace

TFTRIM_MODULE(kernels_basic_lstm_float) { TFTRIM_KERNEL(LSTM, 4, "T{5} -> T{4}", (f32), FloatBasicLstm); }

}  // namespace tftrim
