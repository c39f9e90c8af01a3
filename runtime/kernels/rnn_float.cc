// The three RNN ops on float32.
#include "kernels/kernel.h"
#include "kernels/support/recurrent/float_matrix.h"
#include "kernels/support/recurrent/rnn_cell.h"

namespace tftrim {

TFTRIM_MODULE(kernels_rnn_float) {
  using Cell = RnnCell<FloatMatrix>;
  TFTRIM_KERNEL(RNN, 3, "f32, T, T, f32, f32 -> f32", (f32), OneWay<Cell, TfLiteRNNParams>);
  TFTRIM_KERNEL(UNIDIRECTIONAL_SEQUENCE_RNN, 3, "f32, T, T, f32, f32 -> f32", (f32),
                OneWay<Cell, TfLiteSequenceRNNParams>);
  TFTRIM_KERNEL(BIDIRECTIONAL_SEQUENCE_RNN, 3,
                "f32, T, T, f32, f32, T, T, f32, f32, f32?, T?{2} -> f32, f32?", (f32),
                TwoWay<Cell, TfLiteBidirectionalSequenceRNNParams>);
}

}  // namespace tftrim
