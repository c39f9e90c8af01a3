// Builds one tensor from the model, checking what the model says of it.
#include "core/builder.h"
#include "core/guards.h"
#include "core/options.h"
#include "core/selected.h"

namespace tftrim {
namespace {

class TensorBuilder {
 public:
  TensorBuilder(Subgraph& graph, int index)
      : graph_(graph),
        interpreter_(*graph.interpreter),
        index_(index),
        tensor_(graph.tensor(index)) {}

  Status Build(const schema::Model& model, const schema::Tensor& stored) {
    const char* name = stored.name();
    tensor_.name = name ? name : "";
    tensor_.buffer_handle = kTfLiteNullBufferHandle;
    tensor_.is_variable = stored.is_variable();
    tensor_.type = TypeFromSchema(stored.type());
    if (tensor_.type == kTfLiteNoType) return Fail("has an unknown type");
    TFTRIM_TRY(ReadShape(stored));
    TFTRIM_TRY(ReadQuantization(stored.quantization()));
    if (stored.sparsity()) {
      TFTRIM_TRY(interpreter_.Allocate(tensor_.sparsity, 1));
      TFTRIM_TRY(ReadSparsityIfUsed(interpreter_, stored.sparsity(), *tensor_.sparsity));
    }
    Bytes data = stored.buffer() ? BufferData(model.buffers()[stored.buffer()]) : Bytes{};
    if (const uint32_t id = stored.external_buffer()) {
      const ExternalWeights* weights = interpreter_.model->weights;
      if (!weights) return Fail("is in a weight file: see tftrim/weights.h");
      TFTRIM_TRY(weights->find(interpreter_, id, tensor_, data));
    }
    if (stored.reader->damaged) return Fail("is damaged");
    return ChooseStorage(data);
  }

 private:
  Status Fail(const char* fault) const {
    return graph_.errors().Fail("Tensor %d (%s) %s.", index_, tensor_.name, fault);
  }

  Status ReadShape(const schema::Tensor& stored) {
    const auto dims = stored.shape();
    if (dims.size > kMaxRank) return Fail("has over 8 dimensions");
    Shape shape{};
    for (int axis = 0; axis < dims.size; ++axis) shape.Append(dims[axis]);
    TFTRIM_TRY(graph_.Resize(index_, shape));
    graph_.tensor_states[index_].has_rank = dims.size > 0 || stored.has_rank();
    const auto signature = stored.shape_signature();
    if (signature.size != dims.size || signature.size == 0) return kTfLiteOk;
    TensorState& state = graph_.tensor_states[index_];
    state.is_placeholder = state.is_written;
    return CopyIntArray(interpreter_, signature,
                        const_cast<TfLiteIntArray*&>(tensor_.dims_signature));
  }

  Status ReadQuantization(const schema::QuantizationParameters& stored) {
    const auto details = static_cast<schema::QuantizationDetails>(stored.details_type());
    if (details == schema::QuantizationDetails::kBlockwiseQuantization) return ReadBlocks(stored);
    if (details > schema::QuantizationDetails::kBlockwiseQuantization) {
      return Fail("has multi-axis quantization, which no kernel takes");
    }
    const auto scales = stored.scale();
    const auto zero_points = stored.zero_point();
    if (scales.size == 0) return kTfLiteOk;

    // Some converters gave a bias its filter's axis.
    const int axis = tensor_.rank() <= 1 ? 0 : stored.quantized_dimension();
    const bool fits_axis = Elements(tensor_.dims).has(axis) && tensor_.dim(axis) == scales.size;
    const bool has_zero_points = zero_points.size == scales.size || zero_points.size == 1;
    if (!has_zero_points || (scales.size > 1 && !fits_axis)) {
      return Fail("has scales or zero points that do not fit its shape");
    }
    TfLiteAffineQuantization* affine;
    TFTRIM_TRY(interpreter_.Allocate(affine, 1));
    // Both arrays have the same layout, so the scales are copied as their bits.
    TFTRIM_TRY(CopyIntArray<int32_t>(interpreter_, {scales.data, scales.size},
                                     reinterpret_cast<TfLiteIntArray*&>(affine->scale)));
    TFTRIM_TRY(CopyIntArray(interpreter_, zero_points, affine->zero_point));
    affine->quantized_dimension = axis;
    tensor_.quantization = {kTfLiteAffineQuantization, affine};
    if (scales.size == 1) tensor_.params = {scales[0], affine->zero_point->data[0]};
    return kTfLiteOk;
  }

  Status ReadBlocks(const schema::QuantizationParameters& stored) {
    const schema::BlockwiseQuantization details{stored.details()};
    if (!graph_.tensors().has(details.scales())) return Fail("has no tensor of scales");
    BlockQuantization* blocks;
    TFTRIM_TRY(interpreter_.Allocate(blocks, 1));
    *blocks = {{details.scales(), details.zero_points(), details.block_size(),
                stored.quantized_dimension()},
               nullptr};
    const auto tile_shape = details.block_shape();
    tensor_.quantization = {
        tile_shape.size ? kTfLiteBlockwiseQuantizationV2 : kTfLiteBlockwiseQuantization, blocks};
    return CopyIntArray(interpreter_, tile_shape, blocks->tile_shape);
  }

  Status ChooseStorage(Bytes data) {
    bool& is_written = graph_.tensor_states[index_].is_written;
    // The caller writes inputs and kernels write variables, whatever buffer they name.
    const bool is_constant = (data.size || tensor_.sparsity) && !is_written && !tensor_.is_variable;
    is_written |= is_constant || tensor_.is_variable;
    if (is_constant) return UseConstant(data);
    if (tensor_.sparsity) return Fail("is sparse but not a constant");
    tensor_.allocation_type = tensor_.is_variable ? kTfLiteArenaRwPersistent : kTfLiteArenaRw;
    if (tensor_.type == kTfLiteString) tensor_.allocation_type = kTfLiteDynamic;
    return kTfLiteOk;
  }

  Status UseConstant(Bytes data) {
    if (tensor_.type == kTfLiteString || tensor_.sparsity) tensor_.bytes = data.size;
    if (data.size < tensor_.bytes) return Fail("has less data than its shape needs");
    tensor_.allocation_type = kTfLiteMmapRo;
    tensor_.allocation = interpreter_.model;
    tensor_.data.raw_const = reinterpret_cast<const char*>(data.data);
    const size_t alignment = Clamp(ElementBits(tensor_.type) / 8, 1, 8);
    if (kGuardBytes || reinterpret_cast<uintptr_t>(data.data) & (alignment - 1)) {
      TFTRIM_TRY(interpreter_.AllocateBytes(tensor_.data.data, tensor_.bytes));
      memcpy(tensor_.data.data, data.data, tensor_.bytes);
    }
    return kTfLiteOk;
  }

  Subgraph& graph_;
  TfLiteInterpreter& interpreter_;
  const int index_;
  Tensor& tensor_;
};

}  // namespace

Status BuildTensor(Subgraph& graph, int index, const schema::Model& model,
                   const schema::Tensor& stored) {
  return TensorBuilder(graph, index).Build(model, stored);
}

}  // namespace tftrim
