// The tensors of LSTM's old "basic" kernel. One matrix takes the input, joined with the last
// output, to all four gates.
#pragma once

#include "kernels/support/products/patches.h"
#include "kernels/support/recurrent/recurrence.h"

namespace tftrim {

struct BasicLstm {
  static constexpr int kTraits = kStateful;
  enum Input { kInput, kLastOutput, kWeights, kBias, kLastState };
  enum Output { kOutput, kState, kJoined, kGates };
  // A row of gates holds these, one after another.
  enum Gate { kAdmit, kNews, kForget, kReveal, kGateCount };

  Status Prepare(Node& node) {
    const Tensor &input = node.input(kInput), &last = node.input(kLastOutput);
    TFTRIM_REQUIRE(node,
                   input.rank() == 2 && last.rank() == 2 && input.dim(0) == last.dim(0) &&
                       node.input(kLastState).shape() == last.shape(),
                   "the input, the last output and the state need a row for each batch");
    batches = input.dim(0);
    cells = last.dim(1);
    Shape joined{1, {batches}}, gates = joined;
    joined.Append(i64{input.dim(1)} + cells);
    gates.Append(i64{kGateCount} * cells);
    TFTRIM_TRY(node.ResizeOutput(kJoined, joined));
    TFTRIM_TRY(node.ResizeOutput(kGates, gates));
    depth = joined[1];
    TFTRIM_TRY(RequireMatrix(node, &node.input(kWeights), gates[1], depth));
    TFTRIM_TRY(node.ResizeOutput(kOutput, last.shape()));
    return node.ResizeOutput(kState, last.shape());
  }

  Patches patches() const { return Patches::OfMatrix(batches, depth, depth); }
  WeightMatrices weights(const Node& node) const {
    return WeightMatrices::ByColumn(node.input(kWeights), &node.input(kBias), 1, kGateCount * cells,
                                    depth);
  }

  template <class T>
  const T* Join(const Node& node) const {
    T* joined = node.output(kJoined).as<T>();
    const int own = depth - cells;
    for (int batch = 0; batch < batches; ++batch) {
      T* row = joined + batch * depth;
      memcpy(row, node.input(kInput).as<T>() + batch * own, own * sizeof(T));
      memcpy(row + own, node.input(kLastOutput).as<T>() + batch * cells, cells * sizeof(T));
    }
    return joined;
  }

  // The op feeds its results back into its inputs, whether or not they are marked as variables.
  static void FeedBack(const Node& node) {
    const auto copy = [&](Output from, Input to) {
      const Tensor& last = node.input(to);
      if (!last.is_constant()) memcpy(last.data.data, node.output(from).data.data, last.bytes);
    };
    copy(kOutput, kLastOutput);
    copy(kState, kLastState);
  }

  int batches;
  int cells;
  int depth;
};

}  // namespace tftrim
