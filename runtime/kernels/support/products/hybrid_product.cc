#include "kernels/support/products/hybrid_product.h"

#include "kernels/support/loops/parallel_lanes.h"
#include "kernels/support/quantization/quantization.h"

namespace tftrim {

Status HybridProduct::Prepare(Node& node, const Patches& patches, WeightMatrices weights,
                              const Slices& slices, size_t staged_count) {
  stored_weights_ = weights.values;
  ViewWeights();
  weights.values = &weights_;
  weights.bias = nullptr;
  slices_ = slices;
  quantizer_ = RowQuantizer::For(node.cpu_features(), slices.asymmetric);
  matrices_ = weights.matrices;
  columns_ = weights.columns;
  TFTRIM_TRY(node.Allocate(quantizations_, slices.count));
  TFTRIM_TRY(node.Allocate(scales_, SizeProduct(matrices_, columns_)));
  TFTRIM_TRY(node.Allocate(zeros_, columns_));
  quantized_ = node.RequestScratch(slices.count, slices.length);
  TFTRIM_TRY(product_.KeepTotals(node, weights));
  return product_.Prepare(node, patches, weights, {false, 0, 0}, staged_count);
}

// Old converters gave signed weights the type uint8.
void HybridProduct::ViewWeights() {
  weights_ = *stored_weights_;
  if (weights_.type == kTfLiteUInt8) weights_.type = kTfLiteInt8;
}

Status HybridProduct::UseChannelScales(const Node& node, const Tensor& filter, int channel_axis) {
  TFTRIM_TRY(RequireQuantizedAlong(node, filter, channel_axis));
  for (int i = 0; i < matrices_ * columns_; ++i) {
    scales_[i] = ChannelScale(filter, i % filter.dim(channel_axis));
  }
  return kTfLiteOk;
}

void HybridProduct::Quantize(const Node& node, const f32* input) {
  ViewWeights();
  product_.RefreshWeights();
  node.ParallelFor(slices_.count, [&](int begin, int end, int) {
    for (int slice = begin; slice < end; ++slice) {
      const int at = slice * slices_.length;
      quantizations_[slice] =
          quantizer_.Quantize(input + at, slices_.length, node.scratch<i8>(quantized_ + at));
    }
  });
}

void HybridProduct::Run(const Node& node, size_t at, int first_slice, int matrix,
                        const Target& target) const {
  product_.Run(node, at, matrix, [&](const SumBlock& block) {
    const i32* totals = product_.totals(matrix) + block.first_column;
    const f32* scales = scales_ + matrix * columns_ + block.first_column;
    const Range<f32> clamp = target.clamp;
    const int columns = block.columns;
    const size_t sums_stride = block.stride, stride = target.stride;
    const size_t addend_stride = target.addend ? target.addend_stride : 0;
    const i32* sums = block.sums;
    const f32* addend = target.addend ? target.addend : zeros_;
    addend += block.first_row * addend_stride + block.first_column;
    f32* output = target.data + block.first_row * stride + block.first_column;
    const int end = block.first_row + block.rows;
    for (int row = block.first_row; row < end;) {
      const RowQuantization input = quantizations_[first_slice + row / slices_.rows];
      // One of the two is 1, so that one formula gives both orders of rounding.
      const f32 early = scales_in_turn_ ? 1 : input.scale, late = scales_in_turn_ ? input.scale : 1;
      const int slice_end = row + Min(end - row, slices_.rows - row % slices_.rows);
      for (; row < slice_end;
           ++row, sums += sums_stride, addend += addend_stride, output += stride) {
        ForEachIndex(columns, [=](ptrdiff_t i) {
          const f32 sum = static_cast<f32>(sums[i] - input.zero_point * totals[i]);
          output[i] = clamp.Clamp(sum * (scales[i] * early) * late + addend[i]);
        });
      }
    }
  });
}

}  // namespace tftrim
