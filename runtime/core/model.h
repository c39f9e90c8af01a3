// A verified .tflite file, shared by the interpreters that run it.
#pragma once

#include "core/errors.h"
#include "core/memory.h"
#include "core/schema.h"

namespace tftrim {

struct Tensor;

struct Bytes {
  const uint8_t* data;
  size_t size;
};

// The hooks of a model whose weights are in other files: see parts/external_weights/.
struct ExternalWeights {
  Status (*find)(TfLiteInterpreter& interpreter, uint32_t id, const Tensor& tensor, Bytes& data);
  void (*release)(const TfLiteModel& model);
};

}  // namespace tftrim

struct TfLiteModel {
  const uint8_t* data;
  size_t size;
  bool is_mapped;
  tftrim::ErrorReporter errors;
  mutable int references;
  tftrim::ExternalWeights* weights;
};

namespace tftrim {

// Null after reporting why not. Every table, vector and index that the builder reads is checked.
TfLiteModel* LoadModel(const void* data, size_t size, const ErrorReporter& errors,
                       Allocator allocator = {});
TfLiteModel* LoadModelFile(const char* path, const ErrorReporter& errors);
// Defined in parts/external_weights/. Null after reporting why not, and releasing the model.
TfLiteModel* WithWeightFiles(TfLiteModel* model, const char* path);

void RetainModel(const TfLiteModel* model);
void ReleaseModel(const TfLiteModel* model);

inline schema::Model RootOf(flat::Reader& reader) { return {{&reader, reader.Follow(0)}}; }

// Its data is null if the model has none of that name.
Bytes FindMetadata(const TfLiteModel& file, const char* name);

// Either may lie inside its table or after the flatbuffer.
Bytes BufferData(const schema::Buffer& buffer);
Bytes CustomOptions(const schema::Operator& op);

}  // namespace tftrim
