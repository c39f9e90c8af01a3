// The C API for signatures. Their names are read from the model as they are asked for.
#include "core/c_api.h"
#include "tftrim/interpreter.h"

using namespace tftrim;

struct TfLiteSignatureRunner {
  Subgraph* graph;
  mutable flat::Reader reader;
  size_t position;

  schema::SignatureDef signature() const { return {{&reader, position}}; }
};

namespace {

using TensorMaps = flat::TableVector<schema::TensorMap>;

flat::Reader ReaderOf(const TfLiteInterpreter* interpreter) {
  return {interpreter->model->data, interpreter->model->size};
}

const char* NameAt(const TensorMaps& maps, int index) {
  return maps.has(index) ? maps[index].name() : nullptr;
}

// -1 after reporting.
int IndexNamed(const Subgraph& graph, const TensorMaps& maps, const char* name) {
  for (int i = 0; name && i < maps.size(); ++i) {
    if (!strcmp(maps[i].name(), name)) return maps[i].tensor_index();
  }
  graph.errors().Fail("The signature has no such tensor: '%s'.", name);
  return -1;
}

TfLiteTensor* TensorNamed(const Subgraph& graph, const TensorMaps& maps, const char* name) {
  const int index = IndexNamed(graph, maps, name);
  return index < 0 ? nullptr : &graph.tensor(index);
}

}  // namespace

int32_t TFTRIM_NAME(TfLiteInterpreterGetSignatureCount)(const TfLiteInterpreter* interpreter) {
  flat::Reader reader = ReaderOf(interpreter);
  return RootOf(reader).signature_defs().size();
}

const char* TFTRIM_NAME(TfLiteInterpreterGetSignatureKey)(const TfLiteInterpreter* interpreter,
                                                          int32_t index) {
  flat::Reader reader = ReaderOf(interpreter);
  const auto signatures = RootOf(reader).signature_defs();
  return signatures.has(index) ? signatures[index].signature_key() : nullptr;
}

TfLiteSignatureRunner* TFTRIM_NAME(TfLiteInterpreterGetSignatureRunner)(
    const TfLiteInterpreter* interpreter, const char* key) {
  flat::Reader reader = ReaderOf(interpreter);
  const auto signatures = RootOf(reader).signature_defs();
  for (int i = 0; i < signatures.size(); ++i) {
    const schema::SignatureDef signature = signatures[i];
    if (key && strcmp(signature.signature_key(), key)) continue;
    Subgraph* graph = &interpreter->subgraphs[signature.subgraph_index()];
    auto* runner = CopyToHeap(interpreter->allocator,
                              TfLiteSignatureRunner{graph, reader, signature.position});
    if (!runner) interpreter->errors().FailOutOfMemory();
    return runner;
  }
  interpreter->errors().Fail("The model has no signature '%s'.", key);
  return nullptr;
}

void TFTRIM_NAME(TfLiteSignatureRunnerDelete)(TfLiteSignatureRunner* runner) {
  if (runner) runner->graph->allocator().Release(runner);
}

size_t TFTRIM_NAME(TfLiteSignatureRunnerGetInputCount)(const TfLiteSignatureRunner* runner) {
  return runner->signature().inputs().size();
}

const char* TFTRIM_NAME(TfLiteSignatureRunnerGetInputName)(const TfLiteSignatureRunner* runner,
                                                           int32_t index) {
  return NameAt(runner->signature().inputs(), index);
}

TfLiteTensor* TFTRIM_NAME(TfLiteSignatureRunnerGetInputTensor)(TfLiteSignatureRunner* runner,
                                                               const char* name) {
  return TensorNamed(*runner->graph, runner->signature().inputs(), name);
}

size_t TFTRIM_NAME(TfLiteSignatureRunnerGetOutputCount)(const TfLiteSignatureRunner* runner) {
  return runner->signature().outputs().size();
}

const char* TFTRIM_NAME(TfLiteSignatureRunnerGetOutputName)(const TfLiteSignatureRunner* runner,
                                                            int32_t index) {
  return NameAt(runner->signature().outputs(), index);
}

const TfLiteTensor* TFTRIM_NAME(TfLiteSignatureRunnerGetOutputTensor)(
    const TfLiteSignatureRunner* runner, const char* name) {
  return TensorNamed(*runner->graph, runner->signature().outputs(), name);
}

TfLiteStatus TFTRIM_NAME(TfLiteSignatureRunnerResizeInputTensor)(TfLiteSignatureRunner* runner,
                                                                 const char* name, const int* dims,
                                                                 int32_t rank) {
  Subgraph& graph = *runner->graph;
  return ResizeInputFrom(graph, IndexNamed(graph, runner->signature().inputs(), name), dims, rank);
}

TfLiteStatus TFTRIM_NAME(TfLiteSignatureRunnerAllocateTensors)(TfLiteSignatureRunner* runner) {
  return runner->graph->AllocateTensors();
}

TfLiteStatus TFTRIM_NAME(TfLiteSignatureRunnerInvoke)(TfLiteSignatureRunner* runner) {
  return runner->graph->InvokeFromOutside();
}

TfLiteStatus TFTRIM_NAME(TfLiteSignatureRunnerCancel)(TfLiteSignatureRunner* runner) {
  return TFTRIM_NAME(TfLiteInterpreterCancel)(runner->graph->interpreter);
}

TfLiteContext* TFTRIM_NAME(TftrimSignatureRunnerGetContext)(const TfLiteSignatureRunner* runner) {
  return &runner->graph->context;
}
