#include "kernels/kernel.h"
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

}  // namespace

TFTRIM_MODULE(kernels_densify) { TFTRIM_KERNEL(DENSIFY, 1, "sparse T -> T", (f32, f16, i8), Densify); }

}  // namespace tftrim
