#include "kernels/support/products/patches.h"

namespace tftrim {

Status PanelProduct::Reserve(Node& node, const Patches& patches, const WeightMatrices& weights,
                             const PanelShape& panel, int packed_bytes, PackingKey key) {
  TFTRIM_REQUIRE(node, weights.columns <= INT32_MAX - panel.columns, "the weights are too wide");
  TFTRIM_REQUIRE(node, !weights.bias || weights.bias->count() == weights.matrices * weights.columns,
                 "the bias needs one value for each output channel");
  // More input channels make more groups of the same constant filter.
  is_packed_ &= weights.matrices == weights_.matrices;
  patches_ = patches;
  weights_ = weights;
  panel_ = panel;
  node_ = &node;
  steps_ = DivideRoundingUp(patches.depth, panel.step_depth);
  padded_columns_ = RoundUp(weights.columns, panel.lanes);

  TFTRIM_TRY(node.Allocate(segment_offsets_, patches.segments()));
  size_t* offset = segment_offsets_;
  for (int z = 0; z < patches.segment_layers; ++z) {
    for (int y = 0; y < patches.segment_rows; ++y) {
      const size_t start = z * patches.segment_z_step + y * patches.segment_y_step;
      for (int x = 0; x < patches.segment_columns; ++x) {
        *offset++ = (start + x * patches.segment_x_step) * panel.element_bytes;
      }
    }
  }

  if (is_packed_) return kTfLiteOk;
  const size_t all_steps = SizeProduct(patches.segments(), steps_);
  column_bytes_ = SizeSum(sizeof(int32_t), SizeProduct(all_steps, packed_bytes));
  const size_t bytes = SizeProduct(SizeProduct(weights.matrices, padded_columns_), column_bytes_);
  if (!weights.is_constant()) {
    changing_at_ = node.RequestScratch(bytes, 1);
    return kTfLiteOk;
  }
  key.values = weights.values->data.data;
  key.companion = weights.bias ? weights.bias->data.data : nullptr;
  const int32_t sizes[kOwnSize] = {weights.matrices,   weights.columns,    weights.column_step,
                                   weights.depth_step, patches.segments(), patches.depth};
  memcpy(key.sizes, sizes, sizeof(sizes));
  return FindOrReserveWeights(node, *weights.values, weights.bias, key, bytes, packed_, is_packed_);
}

void PanelProduct::LocateRows(RowSource input, int first, int count, int thread,
                              const uint8_t** rows) const {
  const Patches& p = patches_;
  int x = first % p.width, line = first / p.width;
  const uint8_t* memory = static_cast<const uint8_t*>(input.context_);
  size_t origin = 0;
  if (input.bring_) {
    const int last = first + count - 1;
    origin = p.StartOf(line, x);
    memory = static_cast<const uint8_t*>(
        input.bring_(input.context_, origin, p.StartOf(last / p.width, last % p.width), thread));
  }
  const size_t step = p.x_step * panel_.element_bytes;
  for (int done = 0; done < count; x = 0, ++line) {
    size_t offset = (p.StartOf(line, x) - origin) * panel_.element_bytes;
    for (const int end = done + Min(count - done, p.width - x); done < end; offset += step) {
      rows[done++] = memory + offset;
    }
  }
  for (int spare = count; spare % kGemmRowMultiple; ++spare) rows[spare] = rows[0];
}

void PanelProduct::RunBlocks(const Node& node, RowSource input, int matrix, const void* context,
                             BlockFunction function) const {
  if (patches_.count == 0) return;
  const int blocks = DivideRoundingUp(patches_.count, kBlockRows);
  // Blocks of like size share out better among threads.
  const int block_rows = RoundUp(DivideRoundingUp(patches_.count, blocks), kGemmRowMultiple);
  const int panels = DivideRoundingUp(weights_.columns, panel_.columns);
  node.ParallelFor(
      DivideRoundingUp(patches_.count, block_rows) * panels, [&](int begin, int end, int thread) {
        const uint8_t* rows[kBlockRows];
        GemmBlock block{rows,
                        0,
                        patches_.segments(),
                        segment_offsets_,
                        static_cast<size_t>(steps_) * panel_.step_depth * panel_.element_bytes,
                        nullptr,
                        0,
                        true};
        for (int task = begin; task < end; ++task) {
          const int row = task / panels * block_rows, column = task % panels * panel_.columns;
          block.has_new_rows = column == 0 || task == begin;
          if (block.has_new_rows) {
            block.row_count = Min(patches_.count - row, block_rows);
            LocateRows(input, row, block.row_count, thread, rows);
          }
          block.panel = PanelAt(matrix, column);
          block.columns = Min(weights_.columns - column, panel_.columns);
          function(context, block, row, column, thread);
        }
      });
}

}  // namespace tftrim
