#include "kernels/support/products/dynamic_product.h"

#include "kernels/support/products/weight_cache.h"
#include "kernels/support/quantization/quantization.h"

namespace tftrim {
namespace {

// The rows that meet one panel after another should stay in the second-level cache.
constexpr size_t kRowBlockBytes = 192 << 10;
// A multiple of every tile's rows.
constexpr int kRowBlockMultiple = 96;

}  // namespace

Status DynamicProduct::Prepare(Node& node, int rows, const DynamicWeights& weights,
                               const Tensor* bias, bool asymmetric) {
  constexpr int kLargest = INT32_MAX / 128;
  TFTRIM_REQUIRE(node, Max(weights.units, weights.depth()) <= kLargest, "the weights are too wide");
  quantizer_ = RowQuantizer::For(node.cpu_features(), asymmetric);
  weights_ = weights;
  layout_ = DynamicLayout::Of(kernels_, weights);
  bias_ = bias;
  rows_ = rows;
  TFTRIM_TRY(PrepareWeights(node));

  const size_t depth = static_cast<size_t>(weights.blocks) * layout_.block_depth;
  row_bytes_ = RoundUp(depth * kernels_.element_bytes, kAlignment);
  // Or a tile's rows would all fall in one set of the cache.
  if (row_bytes_ % 512 == 0) row_bytes_ += kAlignment;
  staged_ = node.RequestScratch(SizeSum(rows, kernels_.tile_rows), row_bytes_);
  quantizations_ = node.RequestScratch(rows, sizeof(RowQuantization));
  const bool unpacks = layout_.bits < 8 && rows > kernels_.kFewRows;
  const size_t room = unpacks ? SizeProduct(layout_.panel_bytes, 8 / layout_.bits) : depth;
  room_bytes_ = SizeSum(room, kAlignment + -room % kAlignment);
  rooms_ = node.RequestScratch(node.thread_count(), room_bytes_);
  return kTfLiteOk;
}

Status DynamicProduct::PrepareWeights(Node& node) {
  const Tensor& values = *weights_.values;
  const int padded_units = layout_.panels * kernels_.columns;
  TFTRIM_TRY(node.Allocate(scales_, padded_units));
  TFTRIM_TRY(node.Allocate(biases_, padded_units));
  for (int unit = 0; unit < weights_.units; ++unit) {
    const f32 scale = weights_.block_scales ? 1 : ChannelScale(values, unit);
    scales_[unit] = scale / kernels_.weight_factor;
  }
  const size_t bytes = SizeProduct(layout_.panels, layout_.panel_bytes);
  if (!values.is_constant()) {
    changing_panels_ = node.RequestScratch(bytes, 1);
    return kTfLiteOk;
  }
  if (constant_panels_) return kTfLiteOk;
  const Tensor* scales = weights_.block_scales;
  const PackingKey key{values.data.data,
                       scales ? scales->data.data : nullptr,
                       reinterpret_cast<const void*>(kernels_.multiply),
                       {weights_.units, weights_.blocks, weights_.block_size}};
  bool is_packed;
  TFTRIM_TRY(FindOrReserveWeights(node, values, scales, key, bytes, constant_panels_, is_packed));
  if (is_packed) return kTfLiteOk;
  PackDynamicWeights(node, kernels_, layout_, weights_, constant_panels_);
  ReleaseOriginal(node, values);
  return kTfLiteOk;
}

void DynamicProduct::StageRows(const Node& node, const f32* input) const {
  const int depth = weights_.depth(), together = kernels_.rows_together;
  // Blocks that need no padding are staged as one.
  const int run = weights_.block_size == layout_.block_depth ? depth : weights_.block_size;
  const size_t run_bytes = layout_.block_depth * kernels_.element_bytes * together;
  const uint8_t flip = kernels_.rows_are_unsigned ? 0x80 : 0;
  const auto stage = [&](int begin, int end, int thread) {
    uint8_t* bytes = node.scratch<uint8_t>(rooms_ + thread * room_bytes_);
    for (int row = begin; row < end; ++row) {
      RowQuantization& quantization = node.scratch<RowQuantization>(quantizations_)[row];
      quantization = quantizer_.Quantize(input + row * depth, depth, reinterpret_cast<i8*>(bytes));
      quantization.zero_point += flip;
      const int place = row % together;
      uint8_t* staged =
          node.scratch<uint8_t>(staged_) + (row - place) * row_bytes_ + place * kernels_.step_depth;
      for (int at = 0; at < depth; at += run, staged += run_bytes) {
        kernels_.stage(bytes + at, RoundUp(run, kernels_.step_depth), flip, staged);
      }
    }
  };
  // The node's size counts its weights, but this part is only as large as its input.
  constexpr int kElementsWorthSharing = 8 << 10;
  rows_* depth < kElementsWorthSharing ? stage(0, rows_, 0) : node.ParallelFor(rows_, stage);
}

void DynamicProduct::Run(const Node& node, const f32* input, const FloatEpilogue& epilogue,
                         f32* output) const {
  uint8_t* panels = constant_panels_;
  if (!panels) {
    panels = node.scratch<uint8_t>(changing_panels_);
    memset(panels, 0, layout_.panels * layout_.panel_bytes);
    PackDynamicWeights(node, kernels_, layout_, weights_, panels);
  }
  if (bias_) memcpy(biases_, bias_->data.data, weights_.units * sizeof(f32));
  StageRows(node, input);

  const int units = weights_.units;
  const f32* addend = epilogue.addend ? epilogue.addend->as<f32>() : nullptr;
  const size_t addend_stride = epilogue.addend_stride(units);
  const int even_rows = DivideRoundingUp<size_t>(
      rows_, Max<size_t>(DivideRoundingUp(rows_ * row_bytes_, kRowBlockBytes) / 2, 1));
  const int block_rows = RoundUp(even_rows, kRowBlockMultiple);
  node.ParallelFor(
      DivideRoundingUp(rows_, block_rows) * layout_.panels, [&](int begin, int end, int thread) {
        for (int task = begin; task < end; ++task) {
          const int panel = task % layout_.panels, column = panel * kernels_.columns;
          const int row = task / layout_.panels * block_rows;
          kernels_.multiply({.rows = node.scratch<uint8_t>(staged_) + row * row_bytes_,
                             .row_bytes = row_bytes_,
                             .quantizations = node.scratch<RowQuantization>(quantizations_) + row,
                             .row_count = Min(rows_ - row, block_rows),
                             .panel = panels + panel * layout_.panel_bytes,
                             .panel_bytes = layout_.panel_bytes,
                             .blocks = weights_.blocks,
                             .block_depth = layout_.block_depth,
                             .columns = Min(units - column, kernels_.columns),
                             .scales = scales_ + column,
                             .biases = biases_ + column,
                             .unpacked = node.scratch<uint8_t>(rooms_ + thread * room_bytes_),
                             .output = output + row * units + column,
                             .addend = addend ? addend + row * addend_stride + column : nullptr,
                             .stride = static_cast<size_t>(units),
                             .addend_stride = addend_stride,
                             .low = epilogue.clamp.low,
                             .high = epilogue.clamp.high});
        }
      });
}

}  // namespace tftrim
