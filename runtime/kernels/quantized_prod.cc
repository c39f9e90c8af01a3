// REDUCE_PROD on 8-bit and 16-bit integers.
#include "kernels/kernel.h"
#include "kernels/support/loops/reduction.h"
#include "kernels/support/numbers/portable_math.h"
#include "kernels/support/quantization/quantization.h"

namespace tftrim {
namespace {

// Each of the n factors brings an nth root of the output's scale, so that products stay in range.
template <class T>
struct QuantizedProd {
  Status Prepare(Node& node) {
    const Tensor &input = node.input(0), &output = node.output(0);
    TFTRIM_TRY(reduction.Prepare(node));
    if (!input.affine()) return kTfLiteOk;
    TFTRIM_TRY(RequireQuantized(node, input));
    TFTRIM_TRY(RequireQuantized(node, output));
    const f64 root = PortableExp(PortableLog(output.params.scale) / Max(reduction.size(), 1));
    per_factor = Multiplier::Of(input.params.scale / root);
    node.RequestScratch(output.count(), sizeof(i32));
    return kTfLiteOk;
  }

  Status Invoke(Node& node) const {
    Tensor& output = node.output(0);
    if (!node.input(0).affine()) {
      reduction.Combine<Times>(node, node.input(0).as<T>(), output.as<T>());
    } else if (reduction.size() == 0) {
      FillRow(output.as<T>(), output.count(), Saturate<T>(QuantizeValue(1, output.params)));
    } else {
      Multiply(node, output);
    }
    return kTfLiteOk;
  }

  void Multiply(const Node& node, Tensor& output) const {
    const i32 zero = node.input(0).params.zero_point;
    i32* products = node.scratch<i32>();
    int started = 0;  // the outputs get their first factors in order
    reduction.ForEachRow(
        node.input(0).as<T>(), [&](const T* values, int count, int index, bool spread) {
          for (int i = 0; i < count; ++i, index += spread) {
            const i32 factor = values[i] - zero;
            if (index == started) {
              products[started++] = factor;
            } else {
              products[index] = per_factor.ScaleWide(i64{products[index]} * factor);
            }
          }
        });
    for (int i = 0; i < started; ++i) {
      output.as<T>()[i] = Saturate<T>(per_factor.ScaleWide(products[i]) + output.params.zero_point);
    }
  }

  Reduction reduction;
  Multiplier per_factor;
};

}  // namespace

TFTRIM_MODULE(kernels_quantized_prod) {
  TFTRIM_KERNEL(REDUCE_PROD, 2, "T, $i32 -> T", (i8, u8, i16), QuantizedProd<T>);
}

}  // namespace tftrim
