// BUCKETIZE: how many of the boundaries each element reaches.
#include "kernels/kernel.h"

namespace tftrim {
namespace {

template <class T>
struct Bucketize {
  // The boundaries stay in the model's buffer, which may be unaligned.
  static f32 Boundary(const TfLiteBucketizeParams& params, int index) {
    return Load<f32>(params.boundaries + index);
  }

  static Status Prepare(Node& node) {
    const auto& params = node.params<TfLiteBucketizeParams>();
    for (int i = 1; i < params.num_boundaries; ++i) {
      TFTRIM_REQUIRE(node, !(Boundary(params, i) < Boundary(params, i - 1)),
                     "the boundaries must be sorted");
    }
    return node.ResizeOutput(0, node.input(0).shape());
  }

  // Integers are compared as float32, as in TensorFlow.
  static Status Invoke(Node& node) {
    const auto& params = node.params<TfLiteBucketizeParams>();
    const T* values = node.input(0).as<T>();
    i32* buckets = node.output(0).as<i32>();
    for (int i = 0, count = node.input(0).count(); i < count; ++i) {
      int low = 0, high = params.num_boundaries;
      while (low < high) {
        const int middle = low + (high - low) / 2;
        if (values[i] < Boundary(params, middle)) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      buckets[i] = low;
    }
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_bucketize) {
  TFTRIM_KERNEL(BUCKETIZE, 1, "T -> i32", (f32, f64, i32, i64), Bucketize<T>);
}

}  // namespace tftrim
