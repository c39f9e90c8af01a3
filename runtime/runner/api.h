// The public C API, as found in the library under test.
#pragma once

#include "runner/os.h"
#include "tensorflow/lite/c/c_api.h"
#include "tensorflow/lite/c/common.h"
#include "tftrim/checking.h"
#include "tftrim/interpreter.h"

// A suite's `app_ops`, if it has any.
#ifndef RUNNER_ADD_APP_OPS
#define RUNNER_HAS_NO_APP_OPS
#define RUNNER_ADD_APP_OPS AddAppOps
#endif
extern "C" void RUNNER_ADD_APP_OPS(TfLiteInterpreterOptions* options);

namespace runner {

// The names may be macros for those of a build with a symbol prefix.
#define RUNNER_TEXT(name) #name
#ifdef RUNNER_IS_LINKED
#define RUNNER_FIND(name) decltype(&::name) name = &::name
#else
#define RUNNER_FIND(name)  \
  decltype(&::name) name = \
      reinterpret_cast<decltype(&::name)>(FindSymbol(library, RUNNER_TEXT(name)))
#endif
#define RUNNER_LACK(name) decltype(&::name) name = nullptr

struct Api {
  void* library;  // Null if it is linked into this program.

  RUNNER_FIND(TfLiteModelCreateWithErrorReporter);
  RUNNER_FIND(TfLiteModelCreateFromFileWithErrorReporter);
  RUNNER_FIND(TfLiteModelDelete);

  RUNNER_FIND(TfLiteInterpreterOptionsCreate);
  RUNNER_FIND(TfLiteInterpreterOptionsDelete);
  RUNNER_FIND(TfLiteInterpreterOptionsSetNumThreads);
  RUNNER_FIND(TftrimInterpreterAllowFp16);
  RUNNER_FIND(TfLiteInterpreterOptionsSetErrorReporter);
  RUNNER_FIND(TftrimInterpreterOptionsLimitCpuFeatures);
  RUNNER_FIND(TftrimInterpreterOptionsSetTensorObserver);

  RUNNER_FIND(TfLiteInterpreterCreate);
  RUNNER_FIND(TfLiteInterpreterDelete);
  RUNNER_FIND(TfLiteInterpreterGetInputTensorCount);
  RUNNER_FIND(TfLiteInterpreterGetInputTensor);
  RUNNER_FIND(TfLiteInterpreterGetOutputTensorCount);
  RUNNER_FIND(TfLiteInterpreterGetOutputTensor);
  RUNNER_FIND(TfLiteInterpreterResizeInputTensor);
  RUNNER_FIND(TfLiteInterpreterAllocateTensors);
  RUNNER_FIND(TfLiteInterpreterInvoke);

  RUNNER_FIND(TfLiteInterpreterGetSignatureRunner);
  RUNNER_FIND(TfLiteSignatureRunnerDelete);
  RUNNER_FIND(TfLiteSignatureRunnerGetInputCount);
  RUNNER_FIND(TfLiteSignatureRunnerGetInputName);
  RUNNER_FIND(TfLiteSignatureRunnerGetInputTensor);
  RUNNER_FIND(TfLiteSignatureRunnerGetOutputCount);
  RUNNER_FIND(TfLiteSignatureRunnerGetOutputName);
  RUNNER_FIND(TfLiteSignatureRunnerGetOutputTensor);
  RUNNER_FIND(TfLiteSignatureRunnerResizeInputTensor);
  RUNNER_FIND(TfLiteSignatureRunnerAllocateTensors);
  RUNNER_FIND(TfLiteSignatureRunnerInvoke);

  RUNNER_FIND(TfLiteTensorType);
  RUNNER_FIND(TfLiteTensorNumDims);
  RUNNER_FIND(TfLiteTensorDim);
  RUNNER_FIND(TfLiteTensorByteSize);
  RUNNER_FIND(TfLiteTensorData);
  RUNNER_FIND(TfLiteTensorCopyFromBuffer);
  RUNNER_FIND(TfLiteTensorRealloc);

#ifdef RUNNER_FOR_FIRST_RELEASE
  RUNNER_LACK(TftrimInterpreterOptionsWatchSignatures);
#else
  RUNNER_FIND(TftrimInterpreterOptionsWatchSignatures);
#endif

#ifdef RUNNER_HAS_NO_APP_OPS
  RUNNER_LACK(RUNNER_ADD_APP_OPS);
#else
  RUNNER_FIND(RUNNER_ADD_APP_OPS);
#endif
};

}  // namespace runner
