// The public C API, as found in the library under test.
#pragma once

#include "runner/os.h"
#include "tensorflow/lite/c/c_api.h"
#include "tensorflow/lite/c/common.h"
#include "tftrim/checking.h"
#include "tftrim/interpreter.h"

namespace runner {

struct Api {
  void* library;

#define RUNNER_FIND(name) \
  decltype(&::name) name = reinterpret_cast<decltype(&::name)>(FindSymbol(library, #name))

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

#undef RUNNER_FIND

  // Null in a library that the first release built.
  decltype(&::TftrimInterpreterOptionsWatchSignatures) TftrimInterpreterOptionsWatchSignatures =
      reinterpret_cast<decltype(TftrimInterpreterOptionsWatchSignatures)>(
          FindOptionalSymbol(library, "TftrimInterpreterOptionsWatchSignatures"));
};

}  // namespace runner
