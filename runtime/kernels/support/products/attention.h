// softmax(queries x keys * scale + mask) x values, without the matrix of scores.
#pragma once

#include "kernels/support/fusion/layout.h"
#include "kernels/support/numbers/element_types.h"
#include "ukernels/f32_attention.h"

namespace tftrim {

// The node's inputs are in the order of `Input`. Heads and batches all count as heads here, and
// queries are numbered through all of them.
struct Attention {
  enum Input { kQueries, kKeys, kValues, kMask };

  // A head's keys or values, as a matrix that multiplies from the left.
  struct Matrices {
    StridedMatrix Of(const Tensor& tensor, int head) const {
      StridedMatrix matrix = shape;
      matrix.data = tensor.as<f32>() + layout.OffsetOf(head * shape.rows * shape.depth);
      return matrix;
    }

    Layout layout;
    StridedMatrix shape;
  };

  // Which keys a row of the mask lets in.
  struct Admitted {
    int begin;
    int end;
    bool is_unchanged;  // the mask is 0 for all of them
  };

  void Prepare(Node& node);
  Status Invoke(Node& node) const;

  int heads;
  int queries;  // in each head
  f32 scale;
  Layout query_layout, mask_layout, output_layout;
  Matrices keys;    // a row for each key
  Matrices values;  // a column for each key

 private:
  int key_count() const { return keys.shape.rows; }
  const f32* MaskOf(const Node& node, int query) const;
  void ScanMask(const Node& node) const;
  Admitted AdmittedFor(const Node& node, int query) const;
  void AttendAlone(const Node& node, int query, f32* room) const;
  void AttendInTile(const Node& node, int first_query, int count, f32* room) const;

  F32Attention tiles_;
  int group_;        // so many queries in a row have the same keys and values
  int tile_;         // and so many of them are taken at a time
  int mask_period_;  // after so many queries the mask repeats
  size_t admitted_;
  size_t rooms_;
  size_t room_;  // floats for each thread
};

}  // namespace tftrim
