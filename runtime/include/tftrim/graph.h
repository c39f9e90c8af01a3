// Builds a graph by hand. Allocate tensors after any change; that is when the graph is checked.
#ifndef TFTRIM_GRAPH_H_
#define TFTRIM_GRAPH_H_

#include "tftrim/interpreter.h"

#ifdef __cplusplus
extern "C" {
#endif

// An interpreter with no tensors and no nodes. `options` may be null.
TFL_CAPI_EXPORT TfLiteInterpreter* TFTRIM_NAME(TftrimInterpreterCreateEmpty)(
    const TfLiteInterpreterOptions* options);

// Tensors may move. `first_index` may be null.
TFL_CAPI_EXPORT TfLiteStatus TFTRIM_NAME(TftrimInterpreterAddTensors)(
    TfLiteInterpreter* interpreter, int count, int* first_index);

typedef struct TftrimTensorParameters {
  TfLiteType type;
  const char* name;  // copied; may be null
  const int* dims;
  int rank;
  TfLiteQuantizationParams quantization;
  const TfLiteAffineQuantization* per_channel;  // copied; if not null, replaces `quantization`
  bool is_variable;
  const void* constant;  // if not null, the tensor's data, which must outlive the interpreter
  size_t constant_bytes;
} TftrimTensorParameters;

TFL_CAPI_EXPORT TfLiteStatus TFTRIM_NAME(TftrimInterpreterSetTensor)(
    TfLiteInterpreter* interpreter, int index, const TftrimTensorParameters* parameters);
TFL_CAPI_EXPORT TfLiteStatus TFTRIM_NAME(TftrimInterpreterSetInputs)(TfLiteInterpreter* interpreter,
                                                                     const int* indices, int count);
TFL_CAPI_EXPORT TfLiteStatus TFTRIM_NAME(TftrimInterpreterSetOutputs)(
    TfLiteInterpreter* interpreter, const int* indices, int count);

typedef struct TftrimNodeParameters {
  const TfLiteRegistration* registration;  // copied; from TftrimFindOp, or the app's own
  const int* inputs;
  int input_count;
  const int* outputs;
  int output_count;
  // These stay the caller's, and must outlive the interpreter. Either may be null.
  void* builtin_data;
  const void* custom_data;
  size_t custom_bytes;
} TftrimNodeParameters;

// Nodes run in the order in which they are added. `index` may be null.
TFL_CAPI_EXPORT TfLiteStatus TFTRIM_NAME(TftrimInterpreterAddNode)(
    TfLiteInterpreter* interpreter, const TftrimNodeParameters* parameters, int* index);

// Parses the options of one of a model's nodes into their struct from builtin_op_data.h, in memory
// from `allocate`. `data` is null for an op without options, and is set even if parsing fails.
TFL_CAPI_EXPORT TfLiteStatus TFTRIM_NAME(TftrimParseOpData)(
    const TfLiteModel* model, int subgraph, int node,
    void* (*allocate)(void* user_data, size_t bytes), void* user_data, void** data);

#ifdef __cplusplus
}
#endif

#endif  // TFTRIM_GRAPH_H_
