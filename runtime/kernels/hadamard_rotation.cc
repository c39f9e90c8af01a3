// The rotation that ai-edge-quantizer puts before a layer, to spread outliers over its channels.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/unary.h"
#include "kernels/support/options/flexbuffer.h"

namespace tftrim {
namespace {

// Multiplies each run of `hadamard_size` elements by the orthonormal Hadamard matrix. As in LiteRT,
// the option `random_binary_vector` has no effect; the quantizer fills it with ones.
struct HadamardRotation : Elementwise {
  Status Prepare(Node& node) {
    size = CustomOptions(node).Integer("hadamard_size");
    TFTRIM_REQUIRE(node,
                   size > 0 && (size & (size - 1)) == 0 && node.input(0).last_dim() % size == 0,
                   "hadamard_size must be a power of two that divides the last dimension");
    return Elementwise::Prepare(node);
  }

  void Rotate(f32* values) const {
    for (int half = 1; half < size; half *= 2) {
      for (f32* low = values; low < values + size; low += 2 * half) {
        ForEachIndex(half, [=](ptrdiff_t i) {
          const f32 first = low[i], second = low[i + half];
          low[i] = first + second;
          low[i + half] = first - second;
        });
      }
    }
    const f32 factor = static_cast<f32>(1 / sqrt(size));
    MapInLanes(values, values, size, [=](f32 value) { return value * factor; });
  }

  Status Invoke(Node& node) const {
    f32* output = node.output(0).as<f32>();
    memmove(output, node.input(0).data.data, node.input(0).bytes);
    node.ParallelFor(node.input(0).count() / size, [&](int begin, int end, int) {
      for (int run = begin; run < end; ++run) Rotate(output + run * size);
    });
    return kTfLiteOk;
  }

  int size;
};

}  // namespace

TFTRIM_MODULE(kernels_hadamard_rotation) {
  TFTRIM_KERNEL(CUSTOM("aeq.hadamard_rotation"), 1, "T -> T", (f32), HadamardRotation);
}

}  // namespace tftrim
