// Drives one interpreter through its steps, the way that an app would.
#include "runner/job.h"

#include "runner/graph.h"

namespace runner {
namespace {

enum class Loading : int32_t { kFile = 0, kBuffer = 1, kUnalignedBuffer = 2 };

struct Injection {
  int32_t tensor_index;
  Blob bytes;
};

// A list in the job's file, decoded each time it is walked.
template <typename Item, Item (*kReadItem)(Reader&)>
class List {
 public:
  explicit List(Reader& reader) : size_(reader.ReadWord()), start_(reader) {
    for (int32_t i = 0; i < size_; ++i) kReadItem(reader);
  }

  int32_t size() const { return size_; }

  template <typename Visit>
  void ForEach(Visit visit) const {
    Reader reader = start_;
    for (int32_t i = 0; i < size_; ++i) visit(i, kReadItem(reader));
  }

 private:
  int32_t size_;
  Reader start_;
};

int32_t ReadIndex(Reader& reader) { return reader.ReadWord(); }
Injection ReadInjection(Reader& reader) { return {reader.ReadWord(), reader.ReadBlob()}; }
WireTensor ReadInput(Reader& reader) { return reader.ReadTensor(); }

struct Step {
  // The members are read in the order of their declaration.
  explicit Step(Reader& reader)
      : has_signature(reader.ReadWord() != 0),
        signature(reader.ReadBlob().data),
        observed(reader),
        injections(reader),
        inputs(reader) {}

  bool has_signature;
  const char* signature;
  List<int32_t, ReadIndex> observed;
  List<Injection, ReadInjection> injections;
  List<WireTensor, ReadInput> inputs;
};

Step ReadStep(Reader& reader) { return Step(reader); }

struct Job {
  explicit Job(Reader& reader)
      : model_path(reader.ReadBlob().data),
        loading(static_cast<Loading>(reader.ReadWord())),
        threads(reader.ReadWord()),
        allocates_first(reader.ReadWord() != 0),
        allows_fp16(reader.ReadWord() != 0),
        steps(reader) {}

  bool NeedsObserver() const {
    bool needed = false;
    steps.ForEach([&](int32_t, const Step& step) {
      needed |= step.observed.size() > 0 || step.injections.size() > 0;
    });
    return needed;
  }

  const char* model_path;
  Loading loading;
  int32_t threads;
  bool allocates_first;
  bool allows_fp16;
  List<Step, ReadStep> steps;
};

class Session {
 public:
  Session(const Api& api, Writer& reply) : api_(api), reply_(reply) {}

  // Returns what went wrong first, or null.
  const char* Run(const Job& job, uint32_t features) {
    if (job.loading == Loading::kFile) {
      RunModel(api_.TfLiteModelCreateFromFileWithErrorReporter(job.model_path, OnError, this), job,
               features);
    } else {
      const FileContent buffer(job.model_path, job.loading == Loading::kUnalignedBuffer ? 1 : 0);
      RunModel(api_.TfLiteModelCreateWithErrorReporter(buffer.data(), buffer.size(), OnError, this),
               job, features);
    }
    return failure_;
  }

 private:
  // Returns whether all is still well.
  bool Expect(bool condition, const char* failure) {
    if (!condition && !failure_) failure_ = failure;
    return !failure_;
  }

  void RunModel(TfLiteModel* model, const Job& job, uint32_t features) {
    if (!Expect(model, "loading the model failed")) return;
    TfLiteInterpreterOptions* options = api_.TfLiteInterpreterOptionsCreate();
    if (!options) Die("out of memory for the options");
    api_.TfLiteInterpreterOptionsSetNumThreads(options, job.threads);
    api_.TfLiteInterpreterOptionsSetErrorReporter(options, OnError, this);
    api_.TftrimInterpreterOptionsLimitCpuFeatures(options, features);
    if (api_.RUNNER_ADD_APP_OPS) api_.RUNNER_ADD_APP_OPS(options);
    // An observer turns fusion off, so other jobs go without: they must run what apps run.
    if (job.NeedsObserver()) {
      api_.TftrimInterpreterOptionsSetTensorObserver(options, OnTensorComputed, this);
      if (api_.TftrimInterpreterOptionsWatchSignatures) {
        api_.TftrimInterpreterOptionsWatchSignatures(options);
      }
    }
    TfLiteInterpreter* interpreter = api_.TfLiteInterpreterCreate(model, options);
    // Bindings delete both at once, and rely on the interpreter keeping what it needs.
    api_.TfLiteInterpreterOptionsDelete(options);
    api_.TfLiteModelDelete(model);
    if (!Expect(interpreter, "creating the interpreter failed")) return;
    if (job.allows_fp16) api_.TftrimInterpreterAllowFp16(interpreter, true);
    if (job.allocates_first) {
      Expect(api_.TfLiteInterpreterAllocateTensors(interpreter) == kTfLiteOk,
             "allocating the tensors at their stored shapes failed");
    }
    job.steps.ForEach([&](int32_t index, const Step& step) {
      if (!failure_) RunStep(interpreter, step, index == 0);
    });
    api_.TfLiteInterpreterDelete(interpreter);
  }

  void RunStep(TfLiteInterpreter* interpreter, const Step& step, bool is_first) {
    TfLiteSignatureRunner* signature = nullptr;
    if (step.has_signature) {
      signature = api_.TfLiteInterpreterGetSignatureRunner(interpreter, step.signature);
      if (!Expect(signature, "the model has no such signature")) return;
    }
    const Graph graph(api_, interpreter, signature);
    if (!Expect(graph.InputCount() == step.inputs.size(), "the number of inputs is wrong")) return;

    // Apps allocate once, and again after a resize or a change of signature.
    const bool was_resized = ResizeInputs(graph, step);
    if (failure_) return;
    if (is_first || was_resized || step.has_signature || last_step_had_signature_) {
      if (!Expect(graph.AllocateTensors() == kTfLiteOk, "allocating the tensors failed")) return;
    }
    last_step_had_signature_ = step.has_signature;

    step.inputs.ForEach([&](int32_t index, const WireTensor& input) {
      Expect(Fill(api_, graph.Input(index), input.bytes), "an input's size is wrong");
    });
    if (failure_ || !Invoke(graph, step)) return;

    for (int32_t index = 0; index < graph.OutputCount(); ++index) {
      const TfLiteTensor* output = graph.Output(index);
      if (!Expect(output && HasData(output), "an output has no data")) return;
      reply_.Begin(Record::kOutput);
      WriteTensor(output);
    }
    reply_.Begin(Record::kStepDone);
    reply_.Flush();
  }

  // Returns whether any input had another shape.
  bool ResizeInputs(const Graph& graph, const Step& step) {
    bool was_resized = false;
    step.inputs.ForEach([&](int32_t index, const WireTensor& input) {
      const TfLiteTensor* tensor = graph.Input(index);
      if (!Expect(tensor, "an input is missing")) return;
      if (!Expect(api_.TfLiteTensorType(tensor) == input.type, "an input's type is wrong")) return;
      if (HasShapeOf(tensor, input)) return;
      was_resized = true;
      Expect(graph.ResizeInput(index, input.dims, input.rank) == kTfLiteOk,
             "resizing an input failed");
    });
    return was_resized;
  }

  bool Invoke(const Graph& graph, const Step& step) {
    step_ = &step;
    injections_made_ = 0;
    Expect(graph.Invoke() == kTfLiteOk, "invoking failed");
    step_ = nullptr;
    return Expect(injections_made_ >= step.injections.size(),
                  "a tensor to inject was never computed");
  }

  bool HasShapeOf(const TfLiteTensor* tensor, const WireTensor& input) const {
    if (api_.TfLiteTensorNumDims(tensor) != input.rank) return false;
    for (int32_t axis = 0; axis < input.rank; ++axis) {
      if (api_.TfLiteTensorDim(tensor, axis) != input.dims[axis]) return false;
    }
    return true;
  }

  bool HasData(const TfLiteTensor* tensor) const {
    return api_.TfLiteTensorByteSize(tensor) == 0 || api_.TfLiteTensorData(tensor);
  }

  void WriteTensor(const TfLiteTensor* tensor) {
    reply_.WriteWord(api_.TfLiteTensorType(tensor));
    const int32_t rank = api_.TfLiteTensorNumDims(tensor);
    reply_.WriteWord(rank < 0 ? 0 : rank);
    for (int32_t axis = 0; axis < rank; ++axis) {
      reply_.WriteWord(api_.TfLiteTensorDim(tensor, axis));
    }
    reply_.WriteBlob(api_.TfLiteTensorData(tensor), api_.TfLiteTensorByteSize(tensor));
  }

  void ObserveAndInject(int32_t tensor_index, TfLiteTensor* tensor) {
    step_->observed.ForEach([&](int32_t, int32_t index) {
      // A resource or a variant has no data to read.
      if (index != tensor_index || !HasData(tensor)) return;
      reply_.Begin(Record::kObserved);
      reply_.WriteWord(index);
      WriteTensor(tensor);
    });
    step_->injections.ForEach([&](int32_t, const Injection& injection) {
      if (injection.tensor_index != tensor_index) return;
      ++injections_made_;
      Expect(Fill(api_, tensor, injection.bytes), "an injected tensor's size is wrong");
    });
  }

  static void OnTensorComputed(void* user_data, int32_t tensor_index, TfLiteTensor* tensor) {
    auto& session = *static_cast<Session*>(user_data);
    if (session.step_) session.ObserveAndInject(tensor_index, tensor);
  }

  static void OnError(void* user_data, const char* format, va_list arguments) {
    char text[2048];
    FormatMessage(text, sizeof(text), format, arguments);
    Writer& reply = static_cast<Session*>(user_data)->reply_;
    reply.Begin(Record::kMessage);
    reply.WriteText(text);
    reply.Flush();
  }

  const Api& api_;
  Writer& reply_;
  const char* failure_ = nullptr;
  const Step* step_ = nullptr;  // Set during an invoke.
  int32_t injections_made_ = 0;
  bool last_step_had_signature_ = false;
};

}  // namespace

void RunJob(const Api& api, const char* path, uint32_t features, Writer& reply) {
  const FileContent content(path);
  Reader reader(content.data());
  const char* failure = Session(api, reply).Run(Job(reader), features);
  reply.Begin(failure ? Record::kJobFailed : Record::kJobDone);
  if (failure) reply.WriteText(failure);
  reply.Flush();
}

}  // namespace runner
