#include "kernels/support/windows/transposed_convolution.h"

#include "kernels/support/products/bias.h"

namespace tftrim {

Shape TransposedConvolution::RequestedShape(const Node& node) {
  const Tensor& sizes = node.input(0);
  Shape shape{};
  for (int axis = 0; axis < sizes.count(); ++axis) shape.Append(sizes.as<i32>()[axis]);
  return shape;
}

Status TransposedConvolution::Prepare(Node& node, const Tensor& filter, int sum_bytes) {
  const auto& params = node.params<TfLiteTransposeConvParams>();
  TFTRIM_REQUIRE(node, node.input(2).rank() == 4, "the input needs 4 dimensions");
  return Plan(node, node.input(2), filter, node.optional_input(3), RequestedShape(node),
              {params.padding, {1, params.stride_height, params.stride_width}, {1, 1, 1}},
              sum_bytes);
}

Status TransposedConvolution::Plan(Node& node, const Tensor& input, const Tensor& filter,
                                   const Tensor* bias, const Shape& output, const Options& options,
                                   int sum_bytes) {
  const int rank = input.rank();
  const bool is_flat = rank == 4;
  TFTRIM_TRY(node.ResizeOutput(0, output));
  TFTRIM_REQUIRE(node, filter.rank() == rank && output.rank == rank,
                 "the filter and the output need %d dimensions", rank);
  batches = input.dim(0);
  channels = input.last_dim();
  outputs = filter.dim(is_flat ? 0 : 3);
  pixels = input.shape().Product(0, rank - 1);
  columns = filter.shape().Product(0, rank - 1);
  TFTRIM_REQUIRE(node, filter.last_dim() == channels,
                 "the filter's channels do not fit the input's");
  TFTRIM_REQUIRE(node, output[0] == batches && output[rank - 1] == outputs,
                 "the output's shape does not fit the input and the filter");
  TFTRIM_TRY(RequireBiasFor(node, bias, outputs));

  z = {1, 1, 1, 1, 1, 0};
  WindowAxis* const axes[] = {&z, &y, &x};
  for (int i = is_flat; i < 3; ++i) {
    const int axis = rank - 4 + i;
    TFTRIM_TRY(axes[i]->Plan(node, options.padding, output[axis], filter.dim(i), options.strides[i],
                             options.dilations[i]));
    // As in TensorFlow, shares that land outside the output are dropped.
    axes[i]->output = input.dim(axis);
  }

  shares_at = node.RequestScratch(SizeProduct(pixels, columns), sum_bytes);
  lines_at = node.RequestScratch(
      SizeProduct(node.thread_count() + 1, size_t{kSlack} + line_length()), sum_bytes);
  stored_filter = &filter;
  // A constant filter is sorted once, however often the output's shape changes.
  if (filter.is_constant() && weights.data.data) return kTfLiteOk;
  weights = filter;
  if (!is_flat) return kTfLiteOk;
  weights.data.data = nullptr;
  if (!filter.is_constant()) return node.Allocate(weights.data.uint8, filter.bytes);
  TFTRIM_TRY(node.AllocateLasting(weights.data.uint8, filter.bytes));
  SortWeightsByTap();
  return kTfLiteOk;
}

void TransposedConvolution::RefreshWeights() {
  if (stored_filter->is_constant()) return;
  if (stored_filter->rank() == 4) return SortWeightsByTap();
  weights.data = stored_filter->data;
}

void TransposedConvolution::SortWeightsByTap() {
  const size_t run = static_cast<size_t>(channels) * (ElementBits(weights.type) / 8);
  const u8* from = stored_filter->as<u8>();
  for (int output = 0; run && output < outputs; ++output) {
    for (int tap = 0; tap < y.taps * x.taps; ++tap, from += run) {
      memcpy(weights.data.uint8 + (tap * outputs + output) * run, from, run);
    }
  }
}

}  // namespace tftrim
