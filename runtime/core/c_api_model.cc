// The C API for models and interpreter options.
#include "core/c_api.h"
#include "platform/platform.h"
#include "tftrim/interpreter.h"

using namespace tftrim;

const char* TFTRIM_NAME(TfLiteVersion)(void) { return "2.21.0"; }

const char* TFTRIM_NAME(TfLiteExtensionApisVersion)(void) { return TFTRIM_NAME(TfLiteVersion)(); }

int TFTRIM_NAME(TfLiteSchemaVersion)(void) { return 3; }

TfLiteModel* TFTRIM_NAME(TfLiteModelCreate)(const void* data, size_t size) {
  return LoadModel(data, size, {});
}

TfLiteModel* TFTRIM_NAME(TfLiteModelCreateWithErrorReporter)(const void* data, size_t size,
                                                             TftrimErrorCallback reporter,
                                                             void* user_data) {
  return LoadModel(data, size, {reporter, user_data});
}

TfLiteModel* TFTRIM_NAME(TfLiteModelCreateFromFile)(const char* path) {
  return LoadModelFile(path, {});
}

TfLiteModel* TFTRIM_NAME(TfLiteModelCreateFromFileWithErrorReporter)(const char* path,
                                                                     TftrimErrorCallback reporter,
                                                                     void* user_data) {
  return LoadModelFile(path, {reporter, user_data});
}

void TFTRIM_NAME(TfLiteModelDelete)(TfLiteModel* model) { ReleaseModel(model); }

TfLiteInterpreterOptions* TFTRIM_NAME(TfLiteInterpreterOptionsCreate)(void) {
  return CopyToHeap(Allocator(), TfLiteInterpreterOptions{});
}

TfLiteInterpreterOptions* TFTRIM_NAME(TfLiteInterpreterOptionsCopy)(
    const TfLiteInterpreterOptions* options) {
  TfLiteInterpreterOptions* copy = CopyToHeap(options->allocator, *options);
  if (copy && copy->added) __atomic_add_fetch(&copy->added->references, 1, __ATOMIC_RELAXED);
  return copy;
}

void TFTRIM_NAME(TfLiteInterpreterOptionsDelete)(TfLiteInterpreterOptions* options) {
  if (!options) return;
  const Allocator allocator = options->allocator;
  for (Addition* added = options->added; added;) {
    if (__atomic_sub_fetch(&added->references, 1, __ATOMIC_ACQ_REL) > 0) break;
    Addition* earlier = added->earlier;
    allocator.Release(added);
    added = earlier;
  }
  allocator.Release(options);
}

void TFTRIM_NAME(TfLiteInterpreterOptionsSetNumThreads)(TfLiteInterpreterOptions* options,
                                                        int32_t threads) {
  options->threads = threads;
}

void TFTRIM_NAME(TfLiteInterpreterOptionsSetErrorReporter)(TfLiteInterpreterOptions* options,
                                                           TftrimErrorCallback reporter,
                                                           void* user_data) {
  options->errors = {reporter, user_data};
}

TfLiteStatus TFTRIM_NAME(TfLiteInterpreterOptionsEnableCancellation)(
    TfLiteInterpreterOptions* options, bool enable) {
  options->can_cancel = enable;
  return kTfLiteOk;
}

void TFTRIM_NAME(TftrimInterpreterOptionsLimitMemory)(TfLiteInterpreterOptions* options,
                                                      size_t bytes) {
  options->memory_limit = bytes;
}

uint32_t TFTRIM_NAME(TftrimCpuFeatures)(void) { return platform::CpuFeatures(); }

void TFTRIM_NAME(TftrimInterpreterOptionsLimitCpuFeatures)(TfLiteInterpreterOptions* options,
                                                           uint32_t allowed) {
  options->barred_cpu_features = ~allowed;
}

void TFTRIM_NAME(TftrimInterpreterOptionsSetTensorObserver)(TfLiteInterpreterOptions* options,
                                                            TftrimTensorObserver observer,
                                                            void* user_data) {
  options->observer = observer;
  options->observer_data = user_data;
}

void TFTRIM_NAME(TftrimInterpreterOptionsSetNodeListener)(TfLiteInterpreterOptions* options,
                                                          TftrimNodeListener listener,
                                                          void* user_data) {
  options->listener = listener;
  options->listener_data = user_data;
}

void TFTRIM_NAME(TftrimInterpreterOptionsWatchSignatures)(TfLiteInterpreterOptions* options) {
  options->watches_signatures = true;
}
