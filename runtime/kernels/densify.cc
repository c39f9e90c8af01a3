#include "kernels/kernel.h"
#include "kernels/support/movement/sparse.h"
#include "kernels/support/numbers/half.h"

namespace tftrim {
namespace {

// Sparse tensors are constants, so this is always folded.
struct Densify {
  static Status Prepare(Node& node) { return node.ResizeOutput(0, node.input(0).shape()); }

  static Status Invoke(Node& node) {
    Tensor& output = node.output(0);
    memset(output.data.data, 0, output.bytes);
    return ExpandSparse(node, node.input(0), output.data.data);
  }
};

// The converter writes this for pruned float16 weights of FULLY_CONNECTED.
template <class T>
struct DensifyAndWiden : Densify {
  static Status Invoke(Node& node) {
    const TfLiteQuantizationParams params = node.input(0).params;
    if constexpr (!kSame<T, f16>) {
      TFTRIM_REQUIRE(node, params.scale > 0, "sparse integers need one scale for all");
    }
    // The values are expanded into the start of the output, and widened from the back.
    TFTRIM_TRY(Densify::Invoke(node));
    u8* bytes = node.output(0).as<u8>();
    for (ptrdiff_t i = node.output(0).count() - 1; i >= 0; --i) {
      f32 wide = Widen(Load<T>(bytes + i * sizeof(T)));
      if constexpr (!kSame<T, f16>) wide = params.scale * (wide - params.zero_point);
      memcpy(bytes + i * sizeof(f32), &wide, sizeof wide);
    }
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_densify) {
  TFTRIM_KERNEL(DENSIFY, 1, "sparse T -> T", (f32, f16, i8), Densify);
  TFTRIM_KERNEL(DEQUANTIZE, 10, "sparse T -> f32", (f16, i8), DensifyAndWiden<T>);
}

}  // namespace tftrim
