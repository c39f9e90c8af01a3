// CONV_2D in half precision.
#pragma once

#include "kernels/support/halves/half_product.h"
#include "kernels/support/windows/bands.h"

namespace tftrim {

struct HalfConv2D : HalfLayer {
  static bool Suits(const Node& node) {
    const bool has_one_group = node.input(0).last_dim() == node.input(1).last_dim();
    return has_one_group && HalfProduct::Suits(node);
  }

  Status Prepare(Node& node) {
    TFTRIM_TRY(conv.Prepare(node));
    epilogue = FloatEpilogue::Of(node, node.params<TfLiteConvParams>().activation);
    TFTRIM_TRY(bands.Prepare(node, conv));
    node.RequestScratch(bands.count(), sizeof(f16));
    return product.Prepare(node, conv.patches(),
                           conv.MatricesOf(node.input(1), node.optional_input(2)), *this);
  }

  Status Fuse(NodeState& node) { return product.Fuse(node, *this, epilogue); }

  Status Invoke(Node& node) const {
    f16* staged = node.scratch<f16>();
    const auto copy = [&](size_t to, size_t from, size_t count) {
      Read(*conv.source, from, count, staged + to);
    };
    const auto fill = [=](size_t to, size_t count) { memset(staged + to, 0, count * sizeof(f16)); };
    const auto bring = [&](size_t first, size_t last, int thread) {
      return staged + bands.Bring(conv, first, last, thread, copy, fill);
    };
    bands.Clear();
    const bool is_ready = reads_halves && !conv.is_padded();
    product.Run(node, is_ready ? conv.source->as<f16>() : RowSource::MadeBy(bring), epilogue,
                writes_halves);
    return kTfLiteOk;
  }

  Convolution conv;
  Bands bands;
  HalfProduct product;
  FloatEpilogue epilogue;
};

}  // namespace tftrim
