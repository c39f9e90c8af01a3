#include "kernels/kernel.h"
#include "kernels/support/half.h"
#include "kernels/support/sparse.h"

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
struct DensifyAndWiden : Densify {
  static Status Invoke(Node& node) {
    // The halves are expanded into the first half of the output, and widened from the back.
    TFTRIM_TRY(Densify::Invoke(node));
    u8* bytes = node.output(0).as<u8>();
    for (ptrdiff_t i = node.output(0).count() - 1; i >= 0; --i) {
      const f32 wide = Widen(Load<f16>(bytes + i * sizeof(f16)));
      memcpy(bytes + i * sizeof(f32), &wide, sizeof wide);
    }
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_densify) {
  TFTRIM_KERNEL(DENSIFY, 1, "sparse T -> T", (f32, f16, i8), Densify);
  TFTRIM_KERNEL(DEQUANTIZE, 10, "sparse T -> f32", (f16), DensifyAndWiden);
}

}  // namespace tftrim
