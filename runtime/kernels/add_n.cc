// ADD_N.
#include "kernels/kernel.h"
#include "kernels/support/loops/lanes.h"

namespace tftrim {
namespace {

template <class T>
struct AddN {
  static Status Prepare(Node& node) {
    const Shape shape = node.input(0).shape();
    for (int i = 1; i < node.input_count(); ++i) {
      TFTRIM_REQUIRE(node, node.input(i).shape() == shape, "the inputs need the same shape");
    }
    return node.ResizeOutput(0, shape);
  }

  static Status Invoke(Node& node) {
    Tensor& output = node.output(0);
    T* sums = output.as<T>();
    memcpy(sums, node.input(0).data.raw, output.bytes);
    for (int i = 1; i < node.input_count(); ++i) {
      const T* terms = node.input(i).as<T>();
      ForEachIndex(output.count(), [=](auto index) { sums[index] += terms[index]; });
    }
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_add_n) { TFTRIM_KERNEL(ADD_N, 1, "T+ -> T", (f32, i32), AddN<T>); }

}  // namespace tftrim
