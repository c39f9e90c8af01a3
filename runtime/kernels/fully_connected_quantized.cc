#include "kernels/kernel.h"
#include "kernels/support/products/quantized_dense.h"

namespace tftrim {
namespace {

template <class Input, class Output = Input>
using QuantizedFullyConnected = QuantizedDense<Input, Output, RealScaling>;

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_quantized) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "T, T, i32? -> T", (i8, u8), QuantizedFullyConnected<T>);
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "i8, T, i32? -> i8", (i4, i2), QuantizedFullyConnected<i8>);
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "T, T, i32? -> i16", (u8), QuantizedFullyConnected<T, i16>);
}

}  // namespace tftrim
