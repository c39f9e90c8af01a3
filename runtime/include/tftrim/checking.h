// tftrim's additions to the C API, for checking a build against TensorFlow.
#ifndef TFTRIM_CHECKING_H_
#define TFTRIM_CHECKING_H_

#include "tensorflow/lite/c/c_api.h"

#ifdef __cplusplus
extern "C" {
#endif

// Instruction sets beyond a target's baseline (SSE2 or NEON).
typedef enum TftrimCpuFeature {
  kTftrimCpuAvx2 = 1,        // with FMA and F16C
  kTftrimCpuAvx512 = 2,      // F, BW, DQ and VL
  kTftrimCpuAvx512Vnni = 4,  // with kTftrimCpuAvx512
  kTftrimCpuNeonDot = 8,
  kTftrimCpuNeonI8mm = 16,
  kTftrimCpuNeonFp16 = 32,
  kTftrimCpuAmx = 64,  // for int8, with kTftrimCpuAvx512Vnni; on Linux alone
} TftrimCpuFeature;

// The TftrimCpuFeature bits that this machine has.
TFL_CAPI_EXPORT uint32_t TFTRIM_NAME(TftrimCpuFeatures)(void);

// Makes interpreters use no instruction set outside `allowed`.
TFL_CAPI_EXPORT void TFTRIM_NAME(TftrimInterpreterOptionsLimitCpuFeatures)(
    TfLiteInterpreterOptions* options, uint32_t allowed);

// Called during each invoke for every output of every node of the first subgraph, before any later
// node reads it. It may read the tensor's data, or overwrite it.
typedef void (*TftrimTensorObserver)(void* user_data, int32_t tensor_index, TfLiteTensor* tensor);

// An observed interpreter computes every tensor of the graph, so it may be slower.
TFL_CAPI_EXPORT void TFTRIM_NAME(TftrimInterpreterOptionsSetTensorObserver)(
    TfLiteInterpreterOptions* options, TftrimTensorObserver observer, void* user_data);

// Called during each invoke after each piece of the first subgraph's work, with the node whose
// kernel did it. Nodes that were folded, or fused into another, get no call. It changes no plan.
typedef void (*TftrimNodeListener)(void* user_data, int32_t node_index);

TFL_CAPI_EXPORT void TFTRIM_NAME(TftrimInterpreterOptionsSetNodeListener)(
    TfLiteInterpreterOptions* options, TftrimNodeListener listener, void* user_data);

// Has the observer and the listener follow whichever signature is invoked, not only the first
// subgraph. Their indices are then those of that signature's subgraph.
TFL_CAPI_EXPORT void TFTRIM_NAME(TftrimInterpreterOptionsWatchSignatures)(
    TfLiteInterpreterOptions* options);

#ifdef __cplusplus
}
#endif

#endif  // TFTRIM_CHECKING_H_
