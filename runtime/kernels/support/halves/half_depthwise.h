// DEPTHWISE_CONV_2D in half precision.
#pragma once

#include "kernels/support/elementwise/activation.h"
#include "kernels/support/halves/half_layer.h"
#include "kernels/support/windows/depthwise.h"

namespace tftrim {

struct HalfDepthwise : HalfLayer {
  // Other layers would first have to be spread out.
  static bool Suits(const Node& node) {
    const Tensor &filter = node.input(1), *bias = node.optional_input(2);
    const int fewest = ChooseMicrokernels<F16Depthwise>(node.cpu_features()).min_channels;
    return filter.is_constant() && (!bias || bias->is_constant()) &&
           filter.last_dim() == node.input(0).last_dim() && filter.last_dim() >= fewest;
  }

  Status Prepare(Node& node) {
    microkernels = ChooseMicrokernels<F16Depthwise>(node.cpu_features());
    TFTRIM_TRY(layer.Prepare(node, microkernels.min_channels, sizeof(f16)));
    TFTRIM_TRY(node.Allocate(weights, node.input(1).count()));
    TFTRIM_TRY(node.Allocate(bias, layer.channels));
    convert.narrow(node.input(1).as<f32>(), node.input(1).count(), weights);
    if (node.optional_input(2)) convert.narrow(node.input(2).as<f32>(), layer.channels, bias);
    narrow_input = node.RequestScratch(layer.source->count(), sizeof(f16));
    narrow_output = node.RequestScratch(node.output(0).count(), sizeof(f16));
    return kTfLiteOk;
  }

  Status Fuse(NodeState& node) {
    TakeHalves(node);
    return kTfLiteOk;
  }

  Status Invoke(Node& node) const {
    const auto [low, high] =
        ActivationRange<f32>(node.params<TfLiteDepthwiseConvParams>().activation);
    const F16Depthwise::Params params{low, high};
    const f16* input = ReadAll(node, *layer.source, node.scratch<f16>(narrow_input));
    f16* results = writes_halves ? node.output(0).as<f16>() : node.scratch<f16>(narrow_output);
    layer.ForEachRowOf(node, input, results, weights, bias, [&](const F16Depthwise::Row& row, int) {
      microkernels.run(row, params);
      if (writes_halves) return;
      convert.widen(row.output, row.output_width * row.channels,
                    node.output(0).as<f32>() + (row.output - results));
    });
    return kTfLiteOk;
  }

  Depthwise layer;
  F16Depthwise microkernels;
  f16* weights;
  f16* bias;
  size_t narrow_input;
  size_t narrow_output;
};

}  // namespace tftrim
