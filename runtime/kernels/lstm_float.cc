// The three LSTM ops on float32.
#include "kernels/kernel.h"
#include "kernels/support/recurrent/float_matrix.h"
#include "kernels/support/recurrent/lstm_cell.h"

namespace tftrim {

TFTRIM_MODULE(kernels_lstm_float) {
  using Cell = LstmCell<FloatMatrix>;
  TFTRIM_KERNEL(LSTM, 4,
                "f32, T?, T{3}, T?, T{3}, T?{3}, f32?, f32{3}, T?, f32?, f32{2}, f32?{4} -> f32",
                (f32), OneWay<Cell, TfLiteLSTMParams>);
  TFTRIM_KERNEL(UNIDIRECTIONAL_SEQUENCE_LSTM, 4,
                "f32, T?, T{3}, T?, T{3}, T?{3}, f32?, f32{3}, T?, f32?, f32{2}, f32?{4} -> f32",
                (f32), OneWay<Cell, TfLiteUnidirectionalSequenceLSTMParams>);
  TFTRIM_KERNEL(BIDIRECTIONAL_SEQUENCE_LSTM, 3,
                "T, T?, T{3}, T?, T{3}, T?{4}, T{3}, T?{3}, T{3}, T?, T{3}, T?{4}, T{3}, T?{2}, "
                "T{4}, T?{9} -> T, T?",
                (f32), TwoWay<Cell, TfLiteBidirectionalSequenceLSTMParams>);
}

}  // namespace tftrim
