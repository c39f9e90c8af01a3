#include "core/model.h"

#include "core/memory.h"
#include "platform/platform.h"

namespace tftrim {
namespace {

constexpr uint32_t kSchemaVersion = 3;

Bytes InsideOrAfter(flat::Reader* reader, flat::ScalarVector<uint8_t> inside, uint64_t offset,
                    uint64_t size) {
  // Writers put 1 there until they know the offset.
  if (offset <= 1) return {inside.data, static_cast<size_t>(inside.size)};
  const uint8_t* data = reader->Range(offset, size);
  return {data, data ? static_cast<size_t>(size) : 0};
}

bool AllWithin(flat::ScalarVector<int32_t> indices, int lowest, int end) {
  for (int i = 0; i < indices.size; ++i) {
    if (indices[i] < lowest || indices[i] >= end) return false;
  }
  return true;
}

bool AllWithin(flat::TableVector<schema::TensorMap> entries, uint32_t end) {
  for (int i = 0; i < entries.size(); ++i) {
    if (!entries[i].name() || entries[i].tensor_index() >= end) return false;
  }
  return true;
}

// The checks below return what is wrong, or null. Reading a field is what checks its bounds.

const char* FindFault(const schema::Model& model, const schema::SubGraph& subgraph) {
  const auto tensors = subgraph.tensors();
  const int count = tensors.size();
  for (int i = 0; i < count; ++i) {
    const schema::Tensor tensor = tensors[i];
    tensor.name();
    tensor.shape();
    tensor.quantization().scale();
    tensor.quantization().zero_point();
    if (tensor.buffer() != 0 && !model.buffers().has(tensor.buffer())) return "a buffer index";
  }
  bool indices_fit =
      AllWithin(subgraph.inputs(), 0, count) && AllWithin(subgraph.outputs(), 0, count);
  const auto operators = subgraph.operators();
  for (int i = 0; i < operators.size(); ++i) {
    const schema::Operator op = operators[i];
    op.builtin_options();
    CustomOptions(op);
    if (!model.operator_codes().has(op.opcode_index())) return "an op code index";
    indices_fit &= AllWithin(op.inputs(), kTfLiteOptionalTensor, count) &&
                   AllWithin(op.outputs(), 0, count) && AllWithin(op.intermediates(), 0, count);
  }
  return indices_fit ? nullptr : "a tensor index";
}

const char* FindFault(const schema::Model& model) {
  const auto subgraphs = model.subgraphs();
  if (subgraphs.size() == 0) return "the number of subgraphs";
  for (int i = 0; i < model.buffers().size(); ++i) BufferData(model.buffers()[i]);
  for (int i = 0; i < model.operator_codes().size(); ++i) model.operator_codes()[i].custom_code();
  for (int i = 0; i < subgraphs.size(); ++i) {
    if (const char* fault = FindFault(model, subgraphs[i])) return fault;
  }
  for (int i = 0; i < model.signature_defs().size(); ++i) {
    const schema::SignatureDef signature = model.signature_defs()[i];
    if (!signature.signature_key() || !subgraphs.has(signature.subgraph_index())) {
      return "a signature";
    }
    const int count = subgraphs[signature.subgraph_index()].tensors().size();
    if (!AllWithin(signature.inputs(), count) || !AllWithin(signature.outputs(), count)) {
      return "a signature";
    }
  }
  return nullptr;
}

Status Verify(flat::Reader reader, const ErrorReporter& errors) {
  if (!reader.data || reader.size < 8 || memcmp(reader.data + 4, "TFL3", 4) != 0) {
    return errors.Fail("This is not a TensorFlow Lite model: it lacks the TFL3 marker.");
  }
  const schema::Model model = RootOf(reader);
  const char* fault = FindFault(model);
  if (reader.damaged) fault = "an offset or a length";
  if (fault) return errors.Fail("The model is damaged or cut short: %s is out of range.", fault);
  if (model.version() != kSchemaVersion) {
    return errors.Fail("The model has schema version %d, not 3.",
                       static_cast<int>(model.version()));
  }
  return kTfLiteOk;
}

}  // namespace

Bytes BufferData(const schema::Buffer& buffer) {
  return InsideOrAfter(buffer.reader, buffer.data(), buffer.offset(), buffer.size());
}

Bytes CustomOptions(const schema::Operator& op) {
  return InsideOrAfter(op.reader, op.custom_options(), op.large_custom_options_offset(),
                       op.large_custom_options_size());
}

TfLiteModel* LoadModel(const void* data, size_t size, const ErrorReporter& errors,
                       Allocator allocator) {
  const auto* bytes = static_cast<const uint8_t*>(data);
  if (Verify({bytes, size}, errors) != kTfLiteOk) return nullptr;
  auto* model = static_cast<TfLiteModel*>(allocator.Allocate(sizeof(TfLiteModel)));
  if (model) {
    *model = {bytes, size, false, errors, 1};
  } else {
    errors.FailOutOfMemory();
  }
  return model;
}

TfLiteModel* LoadModelFile(const char* path, const ErrorReporter& errors) {
  platform::MappedFile file;
  if (!path || !platform::MapFile(path, &file)) {
    errors.Fail("Cannot read the model '%s': it is missing, unreadable or empty.", path);
    return nullptr;
  }
  TfLiteModel* model = LoadModel(file.data, file.size, errors);
  if (model) {
    model->is_mapped = true;
  } else {
    platform::UnmapFile(file);
  }
  return model;
}

void RetainModel(const TfLiteModel* model) {
  __atomic_add_fetch(&model->references, 1, __ATOMIC_RELAXED);
}

void ReleaseModel(const TfLiteModel* model) {
  if (!model || __atomic_sub_fetch(&model->references, 1, __ATOMIC_ACQ_REL) > 0) return;
  if (model->is_mapped) platform::UnmapFile({model->data, model->size});
  Allocator::Holding(model).Release(const_cast<TfLiteModel*>(model));
}

}  // namespace tftrim
