// Takes any bytes through load, allocate, invoke and resize, going on after every error as an app
// may. The model itself says how, so that a finding is one .tflite file:
//
//   an input's data     the buffer that the input tensor names, repeated to its size
//   its second shape    its shape signature, where an open dimension grows by one
//   the options         the first byte of the description: see Setting
#include "core/model.h"
#include "tftrim/checking.h"
#include "tftrim/interpreter.h"

extern "C" {
void* malloc(size_t bytes);
void free(void* memory);
size_t malloc_usable_size(void* memory);
[[noreturn]] void abort();
int dprintf(int descriptor, const char* format, ...);
int vsnprintf(char* text, size_t size, const char* format, va_list arguments);
}

namespace tftrim {
namespace {

// A model may rightly ask for gigabytes, or loop for ever. Here the allocator refuses, and the
// invoke is cancelled once its nodes, each weighed by the memory in use, have spent a budget.
constexpr size_t kMostLiveBytes = 1 << 20;
constexpr size_t kBudgetBytes = 8 * kMostLiveBytes;

enum Setting { kCpuLevel = 3, kObserved = 4, kUnaligned = 8, kThreaded = 16 };
constexpr uint32_t kFeaturesByLevel[] = {~0u, 0, kTftrimCpuAvx2 | kTftrimCpuNeonDot,
                                         kTftrimCpuAvx2 | kTftrimCpuAvx512};

size_t live_bytes;

bool SpendBudget(void* spent) {
  return (*static_cast<size_t*>(spent) += live_bytes) > kBudgetBytes;
}

void FormatError(void*, const char* format, va_list arguments) {
  char text[1024];
  vsnprintf(text, sizeof(text), format, arguments);
}

// Copying is how the sanitizer learns that a tensor's size is a lie.
void ReadAll(const TfLiteTensor* tensor) {
  if (!tensor || !TfLiteTensorData(tensor)) return;
  const size_t bytes = TfLiteTensorByteSize(tensor);
  void* copy = malloc(bytes);
  TfLiteTensorCopyToBuffer(tensor, copy, bytes);
  free(copy);
}

void Fill(TfLiteTensor* tensor, Bytes data) {
  if (TfLiteTensorType(tensor) == kTfLiteString) TfLiteTensorRealloc(data.size, tensor);
  auto* bytes = static_cast<uint8_t*>(TfLiteTensorData(tensor));
  const size_t size = bytes && data.size ? TfLiteTensorByteSize(tensor) : 0;
  for (size_t at = 0; at < size; at += data.size) {
    memcpy(bytes + at, data.data, Min(data.size, size - at));
  }
}

// The first subgraph, or a signature's.
class Entry {
 public:
  Entry(TfLiteInterpreter* interpreter, const schema::Model& model, int signature, size_t& spent)
      : interpreter_(interpreter), model_(model), spent_(spent) {
    if (signature < 0) return;
    signature_ = model.signature_defs()[signature];
    runner_ = TfLiteInterpreterGetSignatureRunner(interpreter, signature_.signature_key());
  }
  Entry(const Entry&) = delete;
  ~Entry() {
    if (runner_) TfLiteSignatureRunnerDelete(runner_);
  }

  void Exercise() {
    Run();
    const bool has_second_shape = Resize(true);
    Run();
    if (!has_second_shape) return;
    Resize(false);
    Run();
  }

 private:
  schema::SubGraph graph() const {
    return model_.subgraphs()[runner_ ? signature_.subgraph_index() : 0];
  }
  int input_count() const { return runner_ ? signature_.inputs().size() : graph().inputs().size; }
  const char* input_name(int index) const { return signature_.inputs()[index].name(); }
  schema::Tensor stored_input(int index) const {
    return graph()
        .tensors()[runner_ ? signature_.inputs()[index].tensor_index() : graph().inputs()[index]];
  }

  bool Resize(bool to_second_shape) {
    bool has_resized = false;
    for (int i = 0; i < input_count(); ++i) {
      const auto first = stored_input(i).shape(), second = stored_input(i).shape_signature();
      if (!second.data) continue;
      const auto wanted = to_second_shape ? second : first;
      int dims[16];
      const int rank = Min(wanted.size, 16);
      for (int axis = 0; axis < rank; ++axis) {
        dims[axis] = wanted[axis] == -1 && axis < first.size ? first[axis] + 1 : wanted[axis];
      }
      runner_ ? TfLiteSignatureRunnerResizeInputTensor(runner_, input_name(i), dims, rank)
              : TfLiteInterpreterResizeInputTensor(interpreter_, i, dims, rank);
      has_resized = true;
    }
    return has_resized;
  }

  void Run() {
    spent_ = 0;
    const bool is_allocated =
        (runner_ ? TfLiteSignatureRunnerAllocateTensors(runner_)
                 : TfLiteInterpreterAllocateTensors(interpreter_)) == kTfLiteOk;
    for (int i = 0; is_allocated && i < input_count(); ++i) {
      TfLiteTensor* input = runner_ ? TfLiteSignatureRunnerGetInputTensor(runner_, input_name(i))
                                    : TfLiteInterpreterGetInputTensor(interpreter_, i);
      const uint32_t buffer = stored_input(i).buffer();
      if (input && buffer) Fill(input, BufferData(model_.buffers()[buffer]));
    }
    runner_ ? TfLiteSignatureRunnerInvoke(runner_) : TfLiteInterpreterInvoke(interpreter_);
    for (int i = 0; i < (runner_ ? signature_.outputs().size() : graph().outputs().size); ++i) {
      ReadAll(runner_
                  ? TfLiteSignatureRunnerGetOutputTensor(runner_, signature_.outputs()[i].name())
                  : TfLiteInterpreterGetOutputTensor(interpreter_, i));
    }
  }

  TfLiteInterpreter* interpreter_;
  schema::Model model_;
  size_t& spent_;
  schema::SignatureDef signature_{};
  TfLiteSignatureRunner* runner_ = nullptr;
};

TfLiteInterpreter* CreateWith(const TfLiteModel* model, int settings) {
  TfLiteInterpreterOptions* options = TfLiteInterpreterOptionsCreate();
  TfLiteInterpreterOptionsSetNumThreads(options, settings & kThreaded ? 2 : 1);
  TftrimInterpreterOptionsLimitCpuFeatures(options, kFeaturesByLevel[settings & kCpuLevel]);
  if (settings & kObserved) {
    TftrimInterpreterOptionsSetTensorObserver(
        options, [](void*, int32_t, TfLiteTensor* tensor) { ReadAll(tensor); }, nullptr);
  }
  TfLiteInterpreter* interpreter = TfLiteInterpreterCreate(model, options);
  TfLiteInterpreterOptionsDelete(options);
  return interpreter;
}

void Exercise(const uint8_t* data, size_t size, const schema::Model& stored, int settings) {
  TfLiteModel* model = TfLiteModelCreateWithErrorReporter(data, size, FormatError, nullptr);
  if (!model) return;
  if (TfLiteInterpreter* interpreter = CreateWith(model, settings)) {
    size_t spent = 0;
    TftrimInterpreterSetCancellationFunction(interpreter, &spent, SpendBudget);
    for (int signature = -1; signature < Min(stored.signature_defs().size(), 3); ++signature) {
      Entry(interpreter, stored, signature, spent).Exercise();
    }
    TfLiteInterpreterDelete(interpreter);
  }
  TfLiteModelDelete(model);
}

}  // namespace

// These two stand in for platform/memory.cc.
namespace platform {

void* AllocateMemory(size_t bytes) {
  if (bytes > kMostLiveBytes - live_bytes) return nullptr;
  live_bytes += bytes;
  return malloc(bytes);
}

void ReleaseMemory(void* memory) {
  live_bytes -= malloc_usable_size(memory);
  free(memory);
}

}  // namespace platform

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  flat::Reader reader{data, size};
  const schema::Model stored = RootOf(reader);
  const char* description = stored.description();
  const int settings = description ? *description : 0;

  const int skew = settings & kUnaligned ? 1 : 0;
  auto* copy = static_cast<uint8_t*>(malloc(size + skew));
  memcpy(copy + skew, data, size);
  Exercise(copy + skew, size, stored, settings);
  free(copy);
  if (live_bytes != 0) {
    dprintf(2, "SUMMARY: the runtime leaked %zu bytes\n", live_bytes);
    abort();
  }
  return 0;
}

}  // namespace tftrim
