// The subgraphs of one model, and what they share.
#pragma once

#include "core/model.h"
#include "core/subgraph.h"
#include "tftrim/checking.h"

struct TfLiteInterpreterOptions {
  tftrim::ErrorReporter errors;
  int threads;
  uint32_t barred_cpu_features;
  TftrimTensorObserver observer;
  void* observer_data;
  TftrimNodeListener listener;
  void* listener_data;
};

namespace tftrim {

// State that nodes share and that outlives an invoke: see kernels/support/resources.h.
struct Resource {
  Resource* next;
  Pool memory;
  int kind;
  int id;
};

}  // namespace tftrim

struct TfLiteInterpreter {
  const tftrim::ErrorReporter& errors() const { return options.errors; }
  tftrim::Subgraph& primary() const { return subgraphs[0]; }

  // Zeroed memory that lasts as long as the interpreter.
  template <class T>
  tftrim::Status Allocate(T*& memory, size_t count) {
    return AllocateBytes(reinterpret_cast<void*&>(memory), tftrim::SizeProduct(count, sizeof(T)));
  }
  tftrim::Status AllocateBytes(void*& memory, size_t bytes);

  const TfLiteModel* model;
  TfLiteInterpreterOptions options;
  tftrim::Allocator allocator;
  tftrim::Pool graph_memory;
  tftrim::Span<tftrim::Subgraph> subgraphs;
  tftrim::Resource* resources;
  uint32_t cpu_features;
  tftrim::ThreadPool thread_pool;
};

namespace tftrim {

// Null after reporting why not.
TfLiteInterpreter* CreateInterpreter(const TfLiteModel& model,
                                     const TfLiteInterpreterOptions* options);
void DestroyInterpreter(TfLiteInterpreter* interpreter);

}  // namespace tftrim
