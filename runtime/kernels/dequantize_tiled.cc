// DEQUANTIZE and EMBEDDING_LOOKUP on tensors that are quantized in tiles.
#include "kernels/kernel.h"
#include "kernels/support/movement/table_rows.h"
#include "kernels/support/quantization/tiles.h"

namespace tftrim {
namespace {

template <class Real>
struct DequantizeTiles {
  Status Prepare(Node& node) {
    TFTRIM_TRY(tiles.Prepare(node, node.input(0)));
    return node.ResizeOutput(0, node.input(0).shape());
  }

  Status Invoke(Node& node) const {
    tiles.Dequantize(0, node.input(0).count(), node.output(0).as<Real>());
    return kTfLiteOk;
  }

  Tiles tiles;
};

template <class Real>
struct DequantizeTiledRows {
  Status Prepare(Node& node) {
    TFTRIM_TRY(tiles.Prepare(node, node.input(1)));
    return ResizeToRows(node, node.input(1), 2);
  }

  Status Invoke(Node& node) const {
    const int size = RowSize(node.input(1));
    return ForEachId(node, node.input(1), [&](int i, int id) {
      tiles.Dequantize(id * size, size, node.output(0).as<Real>() + i * size);
    });
  }

  Tiles tiles;
};

}  // namespace

TFTRIM_MODULE(kernels_dequantize_tiled) {
  TFTRIM_KERNEL(DEQUANTIZE, 10, "tiled i2|i4|u4|i8|u8|i16 -> T", (f32, f16), DequantizeTiles<T>);
  TFTRIM_KERNEL(EMBEDDING_LOOKUP, 6, "i32, tiled i2|i4|u4|i8|u8|i16 -> T", (f32, f16),
                DequantizeTiledRows<T>);
}

}  // namespace tftrim
