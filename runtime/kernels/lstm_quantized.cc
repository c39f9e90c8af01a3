// LSTM and UNIDIRECTIONAL_SEQUENCE_LSTM on int8.
#include "kernels/kernel.h"
#include "kernels/support/recurrent/integer_lstm_cell.h"
#include "kernels/support/recurrent/narrow_lstm_cell.h"

namespace tftrim {
namespace {

// The two forms of LSTM differ only in the number of their intermediates.
struct EitherForm {
  [[maybe_unused]] static constexpr int kTraits = kStateful;

  static bool IsNarrow(const Node& node) {
    return node.intermediates->size == NarrowLstmCell::kIntermediates;
  }
  Status Prepare(Node& node) { return IsNarrow(node) ? narrow.Prepare(node) : usual.Prepare(node); }
  Status Invoke(Node& node) { return IsNarrow(node) ? narrow.Invoke(node) : usual.Invoke(node); }

  OneWay<IntegerLstmCell, TfLiteLSTMParams> usual;
  OneWay<NarrowLstmCell, TfLiteLSTMParams> narrow;
};

using Unidirectional = OneWay<IntegerLstmCell, TfLiteUnidirectionalSequenceLSTMParams>;

}  // namespace

TFTRIM_MODULE(kernels_lstm_quantized) {
  TFTRIM_KERNEL(LSTM, 4,
                "T, T?, T{3}, T?, T{3}, T|i16?{3}, i32?, i32{3}, T?, i32?, T, i16, i16?{4} -> T",
                (i8), EitherForm);
  TFTRIM_KERNEL(UNIDIRECTIONAL_SEQUENCE_LSTM, 4,
                "T, T?, T{3}, T?, T{3}, i16?{3}, i32?, i32{3}, T?, i32?, T, i16, i16?{4} -> T",
                (i8), Unidirectional);
}

}  // namespace tftrim
