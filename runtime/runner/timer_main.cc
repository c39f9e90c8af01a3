// Times one model on a device, as the file `request` asks.
//
// The reply's figures are the bytes added to the peak of resident memory (-1 if unknown), then the
// nanoseconds from the model's bytes to its first result, then those of each timed invoke.
#include "runner/graph.h"
#include "runner/wire.h"

extern "C" {
int atoi(const char* text);
int clock_gettime(int clock, long* seconds_and_nanoseconds);
int getrusage(int who, long* usage);
int strncmp(const char* a, const char* b, size_t size);
}

namespace runner {
namespace {

constexpr int64_t kMillisecond = 1'000'000;
constexpr int64_t kSecond = 1000 * kMillisecond;
constexpr size_t kMostFigures = 100'000;

int64_t Now() {
#ifdef __APPLE__
  constexpr int kClock = 4;  // CLOCK_MONOTONIC_RAW: the plain one counts whole microseconds.
#else
  constexpr int kClock = 1;  // CLOCK_MONOTONIC
#endif
  long time[2];
  if (clock_gettime(kClock, time) != 0) Die("cannot read the clock");
  return time[0] * kSecond + time[1];
}

// Negative if the system does not tell.
int64_t PeakResidentBytes() {
#ifdef __APPLE__
  constexpr int kSelf = 0, kMaxRss = 4;
  long usage[18];
  return getrusage(kSelf, usage) == 0 ? usage[kMaxRss] : -1;
#else
  // Linux's getrusage would count the peak of the shell that started this program.
  constexpr char kKey[] = "VmHWM:";
  char status[4096];
  File* file = fopen("/proc/self/status", "rb");
  if (!file) return -1;
  status[fread(status, 1, sizeof(status) - 1, file)] = 0;
  fclose(file);
  for (const char* at = status; *at; ++at) {
    if (strncmp(at, kKey, strlen(kKey)) == 0) return int64_t{1024} * atoi(at + strlen(kKey));
  }
  return -1;
#endif
}

// The runtime has already printed why.
void Require(bool condition, const char* failure) {
  if (!condition) Die(failure);
}

TfLiteInterpreter* Create(const Api& api, const FileContent& content, uint32_t features,
                          int32_t threads) {
  TfLiteModel* model =
      api.TfLiteModelCreateWithErrorReporter(content.data(), content.size(), nullptr, nullptr);
  Require(model, "loading the model failed");
  TfLiteInterpreterOptions* options = api.TfLiteInterpreterOptionsCreate();
  Require(options, "out of memory for the options");
  api.TfLiteInterpreterOptionsSetNumThreads(options, threads);
  api.TftrimInterpreterOptionsLimitCpuFeatures(options, features);
  TfLiteInterpreter* interpreter = api.TfLiteInterpreterCreate(model, options);
  api.TfLiteInterpreterOptionsDelete(options);
  api.TfLiteModelDelete(model);
  Require(interpreter, "creating the interpreter failed");
  return interpreter;
}

// `inputs` is a list, each item a word that says whether to resize, and a tensor.
void AllocateAndFill(const Api& api, const Graph& graph, Reader inputs) {
  const int32_t count = inputs.ReadWord();
  Require(count == graph.InputCount(), "the number of inputs is wrong");
  Reader shapes = inputs;
  for (int32_t index = 0; index < count; ++index) {
    const bool is_resized = shapes.ReadWord() != 0;
    const WireTensor input = shapes.ReadTensor();
    Require(!is_resized || graph.ResizeInput(index, input.dims, input.rank) == kTfLiteOk,
            "resizing an input failed");
  }
  Require(graph.AllocateTensors() == kTfLiteOk, "allocating the tensors failed");
  for (int32_t index = 0; index < count; ++index) {
    inputs.ReadWord();
    Require(Fill(api, graph.Input(index), inputs.ReadTensor().bytes), "an input's size is wrong");
  }
}

void Invoke(const Graph& graph) { Require(graph.Invoke() == kTfLiteOk, "invoking failed"); }

// Invokes at least once, and returns how many times it wrote to `times`.
size_t TimeInvokes(const Graph& graph, int64_t duration, int64_t* times, size_t most) {
  int64_t ended = Now(), noted = ended;
  const int64_t deadline = ended + duration;
  size_t count = 0;
  do {
    if (ended - noted > kSecond / 2) {
      NoteProgress();
      noted = ended;
    }
    const int64_t began = Now();
    Invoke(graph);
    ended = Now();
    times[count++] = ended - began;
  } while (ended < deadline && count < most);
  return count;
}

void Main() {
  const FileContent content("request");
  Reader request(content.data());
  if (request.ReadWord() != kWireVersion) Die("the request is for another version of the timer");
  const Api api = {OpenLibrary(request.ReadBlob().data)};
  const FileContent model(request.ReadBlob().data);
  const auto features = static_cast<uint32_t>(request.ReadWord());
  const int32_t threads = request.ReadWord();
  const int64_t duration = request.ReadWord() * kMillisecond;
  const bool has_signature = request.ReadWord() != 0;
  const char* key = request.ReadBlob().data;

  static int64_t figures[kMostFigures];
  const int64_t peak_before = PeakResidentBytes();
  const int64_t began = Now();
  TfLiteInterpreter* interpreter = Create(api, model, features, threads);
  TfLiteSignatureRunner* signature =
      has_signature ? api.TfLiteInterpreterGetSignatureRunner(interpreter, key) : nullptr;
  Require(signature || !has_signature, "the model has no such signature");
  size_t count = 2;
  {  // A signature's runner must be deleted before its interpreter.
    const Graph graph(api, interpreter, signature);
    AllocateAndFill(api, graph, request);
    Invoke(graph);
    const int64_t first_result = Now() - began;
    figures[0] = peak_before < 0 ? -1 : PeakResidentBytes() - peak_before;
    figures[1] = first_result;
    NoteProgress();
    count += TimeInvokes(graph, duration, figures + count, kMostFigures - count);
  }
  api.TfLiteInterpreterDelete(interpreter);

  Writer reply("reply");
  reply.Begin(Record::kTimed);
  reply.WriteBlob(figures, count * sizeof(*figures));
  reply.Flush();
}

}  // namespace
}  // namespace runner

extern "C" int main(int count, char** arguments) {
  runner::TakeDeviceArguments(count, arguments);
  runner::Main();
  return 0;
}
