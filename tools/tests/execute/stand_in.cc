// A small imitation of the C API, with faults on demand. A model is one letter:
//
//   e  echoes: each output is the input, by way of tensor 7
//   s  the same, for a string tensor
//   i  reports the threads, the CPU features, the way it was loaded and the invokes so far
//   r  is refused at load
//   f, c, h  echo once; then fail, crash or hang
//   p  echoes, and spoils the process: the next model crashes it
//
// It has one interpreter at a time, and stands on the real platform layer.
#include "platform/libc.h"
#include "platform/platform.h"
#include "tensorflow/lite/c/c_api.h"
#include "tensorflow/lite/c/common.h"
#include "tftrim/checking.h"
#include "tftrim/interpreter.h"

struct TfLiteModel {
  char letter;
  int32_t loading;
  bool is_deleted;
};

struct TfLiteInterpreterOptions {
  int32_t threads;
  uint32_t features;
  TftrimErrorCallback reporter;
  void* reporter_data;
  TftrimTensorObserver observer;
  void* observer_data;
};

namespace {

struct Tensor {
  TfLiteType type;
  int32_t rank;
  int32_t dims[4];
  size_t bytes;
  char data[256];
};

TfLiteModel model;
TfLiteInterpreterOptions options;
bool options_are_deleted;
Tensor input, output;
int32_t invokes;
bool is_allocated, is_spoilt;

Tensor& Own(const TfLiteTensor* tensor) { return *(Tensor*)tensor; }
TfLiteTensor* Public(Tensor& tensor) { return (TfLiteTensor*)&tensor; }

void Report(TftrimErrorCallback reporter, void* user_data, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (reporter) {
    reporter(user_data, format, arguments);
  } else {
    tftrim::platform::Log(format);
  }
  va_end(arguments);
}

void Crash() { *reinterpret_cast<volatile int*>(8) = 0; }

TfLiteModel* Load(char letter, int32_t loading, TftrimErrorCallback reporter, void* user_data) {
  if (is_spoilt) Crash();
  is_spoilt = letter == 'p';
  model = {letter, loading, false};
  if (letter != 'r') return &model;
  Report(reporter, user_data, "no op %s version %d, scale %.1f", "FOO", 3, 0.5);
  return nullptr;
}

TfLiteStatus Resize(const int* dims, int32_t rank) {
  input.rank = rank;
  memcpy(input.dims, dims, rank * sizeof(*dims));
  is_allocated = false;
  return kTfLiteOk;
}

TfLiteStatus Allocate() {
  input.bytes = input.type == kTfLiteString ? 0 : 1;
  for (int32_t axis = 0; axis < input.rank; ++axis) input.bytes *= input.dims[axis];
  is_allocated = true;
  return kTfLiteOk;
}

TfLiteStatus Invoke() {
  if (!is_allocated || !model.is_deleted || !options_are_deleted) return kTfLiteError;
  if (++invokes > 1) {
    if (model.letter == 'f' || model.letter == 'c') {
      Report(options.reporter, options.reporter_data, "invoke %d is too much", invokes);
      if (model.letter == 'c') Crash();
      return kTfLiteError;
    }
    for (volatile bool hangs = model.letter == 'h'; hangs;) {
    }
  }
  output = input;
  if (options.observer) options.observer(options.observer_data, 7, Public(output));
  if (model.letter == 'i') {
    const int32_t facts[] = {options.threads, static_cast<int32_t>(options.features), model.loading,
                             invokes, options.observer != nullptr};
    output = {kTfLiteInt32, 1, {5}, sizeof(facts), {}};
    memcpy(output.data, facts, sizeof(facts));
  }
  return kTfLiteOk;
}

}  // namespace

using Interpreter = TfLiteInterpreter;
using Options = TfLiteInterpreterOptions;
using Signature = TfLiteSignatureRunner;

extern "C" {

TfLiteModel* TfLiteModelCreateWithErrorReporter(const void* data, size_t,
                                                TftrimErrorCallback reporter, void* user_data) {
  const bool is_aligned = reinterpret_cast<uintptr_t>(data) % 4 == 0;
  return Load(*static_cast<const char*>(data), is_aligned ? 1 : 2, reporter, user_data);
}
TfLiteModel* TfLiteModelCreateFromFileWithErrorReporter(const char* path,
                                                        TftrimErrorCallback reporter,
                                                        void* user_data) {
  tftrim::platform::MappedFile file;
  if (!tftrim::platform::MapFile(path, &file)) return nullptr;
  return Load(file.data[0], 0, reporter, user_data);
}
void TfLiteModelDelete(TfLiteModel*) { model.is_deleted = true; }

Options* TfLiteInterpreterOptionsCreate() {
  options = {};
  options_are_deleted = false;
  return &options;
}
void TfLiteInterpreterOptionsDelete(Options*) { options_are_deleted = true; }
void TfLiteInterpreterOptionsSetNumThreads(Options*, int32_t threads) { options.threads = threads; }
void TfLiteInterpreterOptionsSetErrorReporter(Options*, TftrimErrorCallback reporter, void* data) {
  options.reporter = reporter;
  options.reporter_data = data;
}
void TftrimInterpreterOptionsLimitCpuFeatures(Options*, uint32_t allowed) {
  options.features = allowed;
}
void TftrimInterpreterOptionsSetTensorObserver(Options*, TftrimTensorObserver observer,
                                               void* data) {
  options.observer = observer;
  options.observer_data = data;
}
void TftrimInterpreterAllowFp16(TfLiteInterpreter*, bool) {}
uint32_t TftrimCpuFeatures() { return tftrim::platform::CpuFeatures(); }

Interpreter* TfLiteInterpreterCreate(const TfLiteModel*, const Options*) {
  input = {model.letter == 's' ? kTfLiteString : kTfLiteUInt8, 1, {2}, 0, {}};
  invokes = 0;
  is_allocated = false;
  return reinterpret_cast<Interpreter*>(&model);
}
void TfLiteInterpreterDelete(Interpreter*) {}
int32_t TfLiteInterpreterGetInputTensorCount(const Interpreter*) { return 1; }
int32_t TfLiteInterpreterGetOutputTensorCount(const Interpreter*) { return 1; }
TfLiteTensor* TfLiteInterpreterGetInputTensor(const Interpreter*, int32_t) { return Public(input); }
const TfLiteTensor* TfLiteInterpreterGetOutputTensor(const Interpreter*, int32_t) {
  return Public(output);
}
TfLiteStatus TfLiteInterpreterResizeInputTensor(Interpreter*, int32_t, const int* dims,
                                                int32_t rank) {
  return Resize(dims, rank);
}
TfLiteStatus TfLiteInterpreterAllocateTensors(Interpreter*) { return Allocate(); }
TfLiteStatus TfLiteInterpreterInvoke(Interpreter*) { return Invoke(); }

// The one signature, "twice", has the output under two names.
Signature* TfLiteInterpreterGetSignatureRunner(const Interpreter*, const char* key) {
  return strcmp(key, "twice") == 0 ? reinterpret_cast<Signature*>(&model) : nullptr;
}
void TfLiteSignatureRunnerDelete(Signature*) {}
size_t TfLiteSignatureRunnerGetInputCount(const Signature*) { return 1; }
size_t TfLiteSignatureRunnerGetOutputCount(const Signature*) { return 2; }
const char* TfLiteSignatureRunnerGetInputName(const Signature*, int32_t) { return "x"; }
const char* TfLiteSignatureRunnerGetOutputName(const Signature*, int32_t index) {
  // Pointers in data, which a loader has to relocate.
  static const char* volatile names[] = {"y", "z"};
  return names[index];
}
TfLiteTensor* TfLiteSignatureRunnerGetInputTensor(Signature*, const char* name) {
  return *name == 'x' ? Public(input) : nullptr;
}
const TfLiteTensor* TfLiteSignatureRunnerGetOutputTensor(const Signature*, const char* name) {
  return *name == 'y' || *name == 'z' ? Public(output) : nullptr;
}
TfLiteStatus TfLiteSignatureRunnerResizeInputTensor(Signature*, const char*, const int* dims,
                                                    int32_t rank) {
  return Resize(dims, rank);
}
TfLiteStatus TfLiteSignatureRunnerAllocateTensors(Signature*) { return Allocate(); }
TfLiteStatus TfLiteSignatureRunnerInvoke(Signature*) { return Invoke(); }

TfLiteType TfLiteTensorType(const TfLiteTensor* tensor) { return Own(tensor).type; }
int32_t TfLiteTensorNumDims(const TfLiteTensor* tensor) { return Own(tensor).rank; }
int32_t TfLiteTensorDim(const TfLiteTensor* tensor, int32_t axis) { return Own(tensor).dims[axis]; }
size_t TfLiteTensorByteSize(const TfLiteTensor* tensor) { return Own(tensor).bytes; }
void* TfLiteTensorData(const TfLiteTensor* tensor) {
  return Own(tensor).bytes ? Own(tensor).data : nullptr;
}
TfLiteStatus TfLiteTensorCopyFromBuffer(TfLiteTensor* tensor, const void* data, size_t size) {
  if (size != Own(tensor).bytes) return kTfLiteError;
  memcpy(Own(tensor).data, data, size);
  return kTfLiteOk;
}
TfLiteStatus TfLiteTensorRealloc(size_t bytes, TfLiteTensor* tensor) {
  Own(tensor).bytes = bytes;
  return kTfLiteOk;
}

}  // extern "C"
