// The three LSTM ops on float32, with 8-bit weights.
#include "kernels/kernel.h"
#include "kernels/support/recurrent/hybrid_matrix.h"
#include "kernels/support/recurrent/lstm_cell.h"

namespace tftrim {

TFTRIM_MODULE(kernels_lstm_hybrid) {
  using Cell = LstmCell<HybridMatrix>;
  TFTRIM_KERNEL(LSTM, 4,
                "f32, T?, T{3}, T?, T{3}, T?{3}, f32?, f32{3}, T?, f32?, f32{2}, f32?{4} -> f32",
                (i8, u8), OneWay<Cell, TfLiteLSTMParams>);
  TFTRIM_KERNEL(
      UNIDIRECTIONAL_SEQUENCE_LSTM, 4,
      "f32, T?, T{3}, T|f32?, T|f32{3}, T?{3}, f32?, f32{3}, T?, f32?, f32{2}, f32?{4} -> f32",
      (i8, u8), OneWay<Cell, TfLiteUnidirectionalSequenceLSTMParams>);
  TFTRIM_KERNEL(BIDIRECTIONAL_SEQUENCE_LSTM, 3,
                "f32, T?, T{3}, T?, T{3}, T?{3}, f32?, f32{3}, T?, f32?, T?, T{3}, T?, T{3}, "
                "T?{3}, f32?, f32{3}, T?, f32?, f32{4}, f32?, T?{8} -> f32, f32?",
                (i8, u8), TwoWay<Cell, TfLiteBidirectionalSequenceLSTMParams>);
}

}  // namespace tftrim
