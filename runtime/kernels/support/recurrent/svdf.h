// SVDF: each filter weighs the input into one feature, remembers its last features, and weighs
// those over time. An output unit is the sum of `rank` filters.
#pragma once

#include "kernels/support/loops/lanes.h"
#include "kernels/support/recurrent/recurrence.h"

namespace tftrim {

// What every kind of arithmetic shares.
struct SvdfLayer {
  static constexpr int kTraits = kStateful;
  enum { kInput, kFeatureWeights, kTimeWeights, kBias, kState };

  Status Prepare(Node& node) {
    const Tensor &input = node.input(kInput), &time_weights = node.input(kTimeWeights);
    TFTRIM_REQUIRE(node, input.rank() == 2 && time_weights.rank() == 2 && time_weights.count() > 0,
                   "the input and the weights need 2 dimensions");
    batches = input.dim(0);
    filters = time_weights.dim(0);
    memory = time_weights.dim(1);
    const int rank = node.params<TfLiteSVDFParams>().rank;
    TFTRIM_REQUIRE(node, rank > 0 && filters % rank == 0, "the rank needs to divide the filters");
    units = filters / rank;
    TFTRIM_TRY(RequireMatrix(node, &node.input(kFeatureWeights), filters, input.dim(1)));
    TFTRIM_TRY(RequireVector(node, node.optional_input(kBias), units));
    TFTRIM_TRY(FindState(node, kState, batches, filters * memory, state));
    features = node.RequestScratch(batches * filters, sizeof(i32));
    return node.ResizeOutput(0, {2, {batches, units}});
  }

  // Drops each filter's oldest feature for `feature(filter)`, counting through all batches.
  template <class T, class Feature>
  void Remember(const Feature& feature) const {
    T* remembered = state->as<T>();
    memmove(remembered, remembered + 1, state->bytes - sizeof(T));
    for (int i = 0; i < batches * filters; ++i) remembered[(i + 1) * memory - 1] = feature(i);
  }

  // Calls `finish(index, sum)` for each output, with its bias and its weighted features added up.
  template <class Sum, class T, class Weight, class Finish>
  void Recall(const Node& node, const Weight& weight, const Finish& finish) const {
    const Tensor* bias = node.optional_input(kBias);
    const T* remembered = state->as<T>();
    const int length = filters / units * memory;
    for (int batch = 0; batch < batches; ++batch) {
      for (int unit = 0; unit < units; ++unit, remembered += length) {
        const ptrdiff_t first = unit * length;
        Sum lanes[kLanes] = {}, sum = bias ? bias->as<Sum>()[unit] : 0;
        ptrdiff_t i = 0;
        for (; i <= length - kLanes; i += kLanes) {
          ForEachLane(
              [&](int lane) { lanes[lane] += remembered[i + lane] * weight(first + i + lane); });
        }
        for (; i < length; ++i) sum += remembered[i] * weight(first + i);
        for (const Sum lane : lanes) sum += lane;
        finish(batch * units + unit, sum);
      }
    }
  }

  Tensor* state;
  size_t features;  // scratch, 32 bits for each filter of each batch
  int batches;
  int filters;
  int memory;
  int units;
};

}  // namespace tftrim
