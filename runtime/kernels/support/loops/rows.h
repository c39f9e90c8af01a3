// For ops that turn each row along their input's last axis into a row of the same length.
#pragma once

#include "kernels/support/loops/parallel_lanes.h"

namespace tftrim {

struct RowByRow {
  static Status Prepare(Node& node) { return node.ResizeOutput(0, node.input(0).shape()); }

  // Calls `function(input, output, length)` for each row, perhaps from several threads.
  template <class In, class Out = In, class Function>
  static Status ForEachRow(Node& node, Function function) {
    ForEachRow(node, node.input(0).as<In>(), node.output(0).as<Out>(), function);
    return kTfLiteOk;
  }

  // The same on copies of the node's tensors.
  template <class In, class Out, class Function>
  static void ForEachRow(const Node& node, const In* input, Out* output, Function function) {
    const int length = node.input(0).last_dim();
    ParallelInLanes(
        node, node.input(0).count() / length, [&](int begin, int end, int) TFTRIM_IN_LANES {
          for (int row = begin; row < end; ++row) {
            [[clang::always_inline]] function(input + row * length, output + row * length, length);
          }
        });
  }
};

}  // namespace tftrim
