// FULLY_CONNECTED with weights that an old converter stored in tiles, as signed bytes.
#include "kernels/kernel.h"
#include "kernels/support/products/quantized_dense.h"

namespace tftrim {
namespace {

struct ShuffledFullyConnected {
  static constexpr int kTileUnits = 4;
  static constexpr int kTileDepth = 16;

  Status Prepare(Node& node) {
    const Tensor& stored = node.input(1);
    TFTRIM_TRY(dense.layer.Prepare(node, kTfLiteFullyConnectedWeightsFormatShuffled4x16Int8));
    TFTRIM_REQUIRE(node,
                   stored.is_constant() && dense.layer.units % kTileUnits == 0 &&
                       dense.layer.depth % kTileDepth == 0,
                   "shuffled weights must be a constant of whole 4 by 16 tiles");
    weights = stored;
    weights.type = kTfLiteInt8;
    weights.params.zero_point = 0;
    TFTRIM_TRY(node.Allocate(weights.data.uint8, stored.count()));
    Unshuffle(stored.as<u8>(), weights.as<u8>());
    TFTRIM_TRY(dense.PrepareProduct(node, weights));
    return node.ResizeOutput(1, node.input(0).shape());
  }

  void Unshuffle(const u8* from, u8* to) const {
    const int depth = dense.layer.depth;
    for (int first_unit = 0; first_unit < dense.layer.units; first_unit += kTileUnits) {
      for (int k = 0; k < depth; k += kTileDepth) {
        for (int unit = first_unit; unit < first_unit + kTileUnits; ++unit, from += kTileDepth) {
          memcpy(to + unit * depth + k, from, kTileDepth);
        }
      }
    }
  }

  // The second output is only TensorFlow's working memory.
  Status Invoke(Node& node) {
    memset(node.output(1).data.data, 0, node.output(1).bytes);
    return dense.Invoke(node);
  }

  QuantizedDense<u8, i16, FixedScaling> dense;
  Tensor weights;
};

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_shuffled) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "T, T, i32? -> i16, T", (u8), ShuffledFullyConnected);
}

}  // namespace tftrim
