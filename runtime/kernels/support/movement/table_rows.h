// What the ops that pick rows of a table share.
#pragma once

#include "core/node.h"
#include "kernels/support/numbers/element_types.h"

namespace tftrim {

inline int RowSize(const Tensor& table) { return table.shape().Product(1, table.rank()); }

// Gives the first output a row of the table for each id in the first input.
inline Status ResizeToRows(Node& node, const Tensor& table, int least_rank) {
  TFTRIM_REQUIRE(node, node.input(0).rank() == 1 && table.rank() >= least_rank,
                 "it needs a vector of ids, and a table of %d or more dimensions", least_rank);
  Shape shape = table.shape();
  shape[0] = node.input(0).dim(0);
  return node.ResizeOutput(0, shape);
}

// Calls `take(position, id)` for each id, once it is known to be a row of the table.
template <class Take>
Status ForEachId(const Node& node, const Tensor& table, const Take& take) {
  const Tensor& ids = node.input(0);
  for (int i = 0; i < ids.dim(0); ++i) {
    const i32 id = ids.as<i32>()[i];
    TFTRIM_REQUIRE(node, id >= 0 && id < table.dim(0), "id %d is out of range for %d rows", id,
                   table.dim(0));
    take(i, id);
  }
  return kTfLiteOk;
}

}  // namespace tftrim
