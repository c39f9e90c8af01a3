// LSTM's basic kernel on uint8. The input and output cover [-1, 1), and the state is a 16-bit Q4.
#include "kernels/kernel.h"
#include "kernels/support/numbers/power_of_two.h"
#include "kernels/support/products/integer_product.h"
#include "kernels/support/recurrent/basic_lstm.h"
#include "kernels/support/recurrent/q_activation.h"

namespace tftrim {
namespace {

struct IntegerBasicLstm : BasicLstm {
  static constexpr int kStateBits = 4, kZeroPoint = 128;

  Status Prepare(Node& node) {
    TFTRIM_TRY(BasicLstm::Prepare(node));
    int exponent;
    TFTRIM_REQUIRE(
        node,
        IsNearPowerOfTwo(node.output(kState).params.scale, exponent) && exponent == kStateBits - 15,
        "the state needs the scale 2^-11");
    to_gate = Multiplier::Of(node.input(kBias).params.scale * 0x1p12f);
    return product.Prepare(node, patches(), weights(node),
                           {true, kZeroPoint, node.input(kWeights).params.zero_point},
                           batches * depth);
  }

  Status Invoke(Node& node) {
    i16* gates = node.output(kGates).as<i16>();
    product.RefreshWeights();
    product.Stage(node, 0, Join<u8>(node), batches * depth);
    product.Run(node, 0, 0, [&](const SumBlock& block) {
      for (int r = 0; r < block.rows; ++r) {
        i16* row = gates + (block.first_row + r) * kGateCount * cells + block.first_column;
        for (int c = 0; c < block.columns; ++c) {
          row[c] = Saturate<i16>(to_gate.Scale(block.sums[r * block.stride + c]));
        }
      }
    });
    for (int at = 0; at < batches * cells; at += cells) {
      for (int i = 0; i < cells; ++i) Update(node, at + i, gates + kGateCount * at + i);
    }
    FeedBack(node);
    return kTfLiteOk;
  }

  void Update(const Node& node, int cell, const i16* gate) const {
    const auto open = [&](Gate which) { return q::Logistic(gate[which * cells]); };
    const i16 added = q::Product(open(kAdmit), q::Tanh(gate[kNews * cells], q::kGateBits));
    const i16 kept = q::Product(open(kForget), node.input(kLastState).as<i16>()[cell]);
    const i16 state = Saturate<i16>(q::Shift(added, -kStateBits) + kept);
    const i16 squashed = q::Tanh(q::Shift(state, kStateBits - q::kGateBits), q::kGateBits);
    node.output(kState).as<i16>()[cell] = state;
    node.output(kOutput).as<u8>()[cell] =
        Saturate<u8>(q::Shift(q::Product(open(kReveal), squashed), -8) + kZeroPoint);
  }

  IntegerProduct product;
  Multiplier to_gate;
};

}  // namespace

TFTRIM_MODULE(kernels_basic_lstm_quantized) {
  TFTRIM_KERNEL(LSTM, 4, "T{3}, i32, i16 -> T, i16, T, i16", (u8), IntegerBasicLstm);
}

}  // namespace tftrim
