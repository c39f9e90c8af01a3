#include "kernels/support/integer_product.h"

#include "kernels/support/integer_weights.h"

namespace tftrim {

Status IntegerProduct::Prepare(Node& node, const Patches& patches, const WeightMatrices& weights,
                               const Operands& operands, size_t staged_count) {
  microkernels_ = ChooseMicrokernels<I8Gemm>(node.cpu_features());
  const PanelShape& panel = microkernels_.panel;
  operands_ = operands;
  weight_zero_point_ =
      operands.weight_zero_point - (weights.values->type == kTfLiteUInt8 ? 128 : 0);
  const int32_t input_zero_point = operands.input_zero_point - 128 * operands.input_is_unsigned;
  TFTRIM_REQUIRE(node,
                 weight_zero_point_ == static_cast<int8_t>(weight_zero_point_) &&
                     input_zero_point == static_cast<int8_t>(input_zero_point),
                 "a zero point lies outside its type");
  TFTRIM_TRY(
      Reserve(node, patches, weights, panel, sizeof(int32_t) / panel.step_depth, panel.step_depth));
  // A segment's last step can reach past the input's end, where its weights are zero.
  staged_ = node.RequestScratch(SizeSum(staged_count, panel.step_depth), element_bytes());
  sums_ = node.RequestScratch(
      node.thread_count() * kBlockRows * panel.columns + Requantization::kSlack, sizeof(int32_t));

  if (weight_zero_point_ != 0) {
    const size_t segment_bytes = steps_ * static_cast<size_t>(panel.step_depth);
    TFTRIM_TRY(node.Allocate(zero_point_column_, SizeProduct(patches.segments(), segment_bytes)));
    for (int segment = 0; segment < patches.segments(); ++segment) {
      memset(zero_point_column_ + segment * segment_bytes, weight_zero_point_, patches.depth);
    }
  }
  if (weights.is_constant()) RefreshWeights();
  return kTfLiteOk;
}

int32_t IntegerProduct::StagedValue(int32_t value) const {
  return value + 128 * (microkernels_.rows_are_unsigned - operands_.input_is_unsigned);
}

void IntegerProduct::Stage(const Node& node, size_t at, const void* input, size_t count) const {
  const uint8_t flip = static_cast<uint8_t>(StagedValue(0));
  microkernels_.stage(static_cast<const uint8_t*>(input), count, flip, Staged(node, at));
}

void IntegerProduct::StageRepeated(const Node& node, size_t at, int32_t value, size_t count) const {
  uint8_t* staged = Staged(node, at);
  if (element_bytes() == 1) {
    memset(staged, StagedValue(value), count);
  } else {
    for (size_t i = 0; i < count; ++i) reinterpret_cast<int16_t*>(staged)[i] = StagedValue(value);
  }
}

void IntegerProduct::RefreshWeights() {
  if (is_packed_) return;
  for (int matrix = 0; matrix < weights_.matrices; ++matrix) {
    for (int column = 0; column < weights_.columns; ++column) PackColumn(matrix, column);
  }
  is_packed_ = weights_.is_constant();
}

// The input's zero point is taken off here, once, through the column's starting sum.
void IntegerProduct::PackColumn(int matrix, int column) const {
  const WeightMatrices w = weights_;
  const int step_depth = panel_.step_depth, depth = patches_.depth;
  const int lane = column % panel_.columns, width = PanelWidth(column - lane);
  uint8_t* panel = PanelAt(matrix, column - lane);
  uint8_t* packed = panel + width * sizeof(int32_t) + lane * step_depth;
  const IntegerWeights values = IntegerWeights::Of(*w.values);
  const int first = matrix * w.matrix_step + column * w.column_step;
  const size_t step_bytes = width * step_depth, stride = SizeProduct(step_depth, w.depth_step);
  int32_t total = -weight_zero_point_ * patches_.segments() * depth;
  for (int segment = 0; segment < patches_.segments(); ++segment, packed += steps_ * step_bytes) {
    // One byte of every step at a time keeps the inner loop short, for weights that change.
    for (int byte = 0; byte < Min(step_depth, depth); ++byte) {
      size_t at = first + (segment * depth + byte) * w.depth_step;
      uint8_t* to = packed + byte;
      for (int left = depth - byte; left > 0; left -= step_depth, at += stride, to += step_bytes) {
        const int8_t weight = values[at];
        *to = weight;
        total += weight;
      }
    }
  }
  if (totals_) totals_[matrix * w.columns + column] = total;
  const int32_t bias = w.bias ? w.bias->as<int32_t>()[matrix * w.columns + column] : 0;
  Store(panel + lane * sizeof(int32_t), bias - total * StagedValue(operands_.input_zero_point));
}

}  // namespace tftrim
