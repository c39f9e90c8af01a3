// REDUCE_MAX, REDUCE_MIN, REDUCE_ANY, REDUCE_ALL, and SUM and REDUCE_PROD without quantization.
#include "kernels/kernel.h"
#include "kernels/support/loops/reduction.h"
#include "kernels/support/numbers/stored_bool.h"

namespace tftrim {
namespace {

template <class T, class Combiner>
struct Reduce {
  Status Prepare(Node& node) {
    if constexpr (sizeof(T) < sizeof(i32) && !kSame<T, bool>) {
      const TfLiteQuantizationParams from = node.input(0).params, to = node.output(0).params;
      TFTRIM_REQUIRE(node, from.scale == to.scale && from.zero_point == to.zero_point,
                     "the input and output must be quantized alike");
    }
    return reduction.Prepare(node);
  }

  Status Invoke(Node& node) const {
    reduction.Combine<Combiner>(node, node.input(0).as<Stored<T>>(), node.output(0).as<T>());
    return kTfLiteOk;
  }

  Reduction reduction;
};

}  // namespace

TFTRIM_MODULE(kernels_reduce) {
  TFTRIM_KERNEL(SUM, 2, "T, $i32 -> T", (f32, i32, i64), Reduce<T, Plus>);
  TFTRIM_KERNEL(REDUCE_PROD, 2, "T, $i32 -> T", (f32, i32, i64), Reduce<T, Times>);
  TFTRIM_KERNEL(REDUCE_MAX, 3, "T, $i32 -> T", (f32, i8, u8, i16, i32, i64, bool),
                Reduce<T, Largest>);
  TFTRIM_KERNEL(REDUCE_MIN, 3, "T, $i32 -> T", (f32, i8, u8, i16, i32, i64, bool),
                Reduce<T, Smallest>);
  TFTRIM_KERNEL(REDUCE_ANY, 1, "T, $i32 -> T", (bool), Reduce<T, Largest>);
  TFTRIM_KERNEL(REDUCE_ALL, 1, "T, $i32 -> T", (bool), Reduce<T, Smallest>);
}

}  // namespace tftrim
