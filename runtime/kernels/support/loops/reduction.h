// Reduces a node's first input over the axes that its second lists.
#pragma once

#include "kernels/support/loops/broadcast.h"
#include "kernels/support/loops/combiners.h"

namespace tftrim {

class Reduction {
 public:
  // Sizes the output, by the node's TfLiteReducerParams.
  Status Prepare(Node& node);

  // How many input elements make one output element.
  int size() const { return size_; }

  // Calls `visit(values, count, output_index, spread)` on the input's rows, in order. If `spread`,
  // the values belong to consecutive outputs; otherwise all to one.
  template <class T, class Visit>
  [[gnu::always_inline]] void ForEachRow(const T* values, Visit visit) const {
    const int length = walk_.row_length();
    Broadcast::Cursor cursor{};
    for (int row = 0; row < walk_.rows(); ++row, walk_.NextRow(cursor), values += length) {
      visit(values, length, cursor.operand[0], walk_.step(0) != 0);
    }
  }

  // `totals` has an element for each of the output's.
  template <class Combiner, class T, class Total>
  void Combine(const Node& node, const T* input, Total* totals) const {
    FillRow(totals, node.output(0).count(),
            size_ ? Combiner::template kIdentity<Total> : kFiniteIdentity<Combiner, Total>);
    ParallelInLanes(node, 1, [&](int, int, int) TFTRIM_IN_LANES {
      ForEachRow(input, [=](const T* values, int count, int index, bool spread) TFTRIM_IN_LANES {
        if (spread) {
          CombineRows<Combiner>(totals + index, values, count);
        } else {
          totals[index] = FoldRow<Combiner>(totals[index], values, count);
        }
      });
    });
  }

 private:
  Broadcast walk_;  // the output, broadcast back to the input
  int size_;
};

}  // namespace tftrim
