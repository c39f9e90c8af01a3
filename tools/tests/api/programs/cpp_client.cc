// The C++ API, and tftrim's own additions.
#include <fstream>
#include <iterator>

#include "tensorflow/lite/core/api/flatbuffer_conversions.h"
#include "tensorflow/lite/kernels/builtin_op_kernels.h"
#include "tensorflow/lite/kernels/kernel_util.h"
#include "tensorflow/lite/kernels/register.h"
#include "tensorflow/lite/optional_debug_tools.h"
#include "tensorflow/lite/string_util.h"
#include "testing.h"
#include "tftrim/arena.h"
#include "tftrim/interpreter.h"

using namespace tflite;

// The link wraps the runtime's calls of malloc.
static int mallocs;
extern "C" void* __real_malloc(size_t bytes);
extern "C" void* __wrap_malloc(size_t bytes) { return ++mallocs, __real_malloc(bytes); }

static struct : ErrorReporter {
  int Report(const char* format, va_list arguments) override {
    return KeepError(nullptr, format, arguments), 0;
  }
} reporter;

static std::unique_ptr<Interpreter> Build(
    const char* name, const OpResolver& resolver = ops::builtin::BuiltinOpResolver()) {
  std::unique_ptr<Interpreter> interpreter;
  CHECK_OK(InterpreterBuilder(*FlatBufferModel::BuildFromFile(PathOf(name).c_str(), &reporter),
                              resolver)(&interpreter));
  return interpreter;
}

CASE(accessors_and_signatures) {
  CHECK(!FlatBufferModel::BuildFromBuffer("nonsense", 8, &reporter) && Reported("TFL3"));
  const auto interpreter = Build("branching");
  CheckBranching(interpreter->get());
  CHECK(interpreter->typed_output_tensor<float>(0)[1] == 10 &&
        !interpreter->typed_output_tensor<int>(0));
  CHECK(!interpreter->tensor(8) && !interpreter->output_tensor(1) &&
        interpreter->nodes_size() == 6);
  CHECK(interpreter->ResizeInputTensorStrict(0, {9}) == kTfLiteError &&
        interpreter->ResizeInputTensor(1, {9}) == kTfLiteError);
  CHECK(*interpreter->signature_keys().at(0) == "run" &&
        interpreter->signature_outputs("run").at("y") == 5);
  CHECK(interpreter->GetSignatureRunner("run")->input_tensor("x") == interpreter->input_tensor(0));
  CHECK(!interpreter->GetSignatureRunner("walk"));
  for (int i = 0; i < 2; ++i) {
    interpreter->UseNNAPI(true);
    interpreter->SetAllowFp16PrecisionForFp32(true);
  }
  PrintInterpreterState(interpreter.get());
}

CASE(threads_change_without_moving_inputs) {
  const auto interpreter = Build("branching");
  Run(interpreter->get(), Floats(50000, 1));
  float* input = interpreter->typed_input_tensor<float>(0);
  const float* output = interpreter->typed_output_tensor<float>(0);
  CHECK_OK(interpreter->SetNumThreads(3));
  input[49999] = 2;
  CHECK_OK(interpreter->Invoke());
  CHECK(output[0] == 10 && output[49999] == 24);
}

CASE(a_function_cancels) {
  const auto interpreter = Build("endless");
  int patience = 1000;
  interpreter->SetCancellationFunction(&patience,
                                       [](void* left) { return --*static_cast<int*>(left) < 0; });
  Run(interpreter->get(), {1}, kTfLiteCancelled);
}

CASE(a_resolver_brings_a_custom_op) {
  TfLiteRegistration negate = {};
  negate.invoke = [](TfLiteContext* context, TfLiteNode* node) {
    const TfLiteTensor* input;
    TF_LITE_ENSURE_OK(context, GetInputSafe(context, node, 0, &input));
    for (int i = 0; i < NumElements(input); ++i)
      GetTensorData<float>(GetOutput(context, node, 0))[i] = -input->data.f[i];
    return kTfLiteOk;
  };
  MutableOpResolver resolver;
  resolver.AddBuiltin(BuiltinOperator_ADD, ops::builtin::Register_ADD());
  CHECK(!resolver.MayContainUserDefinedOps());
  resolver.AddCustom("Repeat", &negate);
  CHECK(resolver.FindOp("Repeat", 1) && !resolver.FindOp("Repeat", 2));
  CHECK(Run(Build("custom", resolver)->get(), {1, 2, 3}) == Floats({-2, -4, -6}));
}

CASE(a_graph_is_built_by_hand) {
  const ops::builtin::BuiltinOpResolver resolver;
  CHECK(!resolver.FindOp(BuiltinOperator_CONV_2D, 1));
  Interpreter graph(&reporter);
  CHECK_OK(graph.AddTensors(3));
  CHECK(graph.SetInputs({0, 3}) == kTfLiteError && Reported("no tensor 3"));
  CHECK_OK(graph.SetInputs({0}));
  CHECK_OK(graph.SetOutputs({2}));
  auto* params =
      static_cast<TfLiteResizeBilinearParams*>(std::calloc(1, sizeof(TfLiteResizeBilinearParams)));
  params->align_corners = true;
  CHECK(graph.AddNodeWithParameters({0}, {2}, nullptr, 0, std::malloc(8), nullptr) == kTfLiteError);
  CHECK_OK(graph.AddNodeWithParameters({0, 1}, {2}, nullptr, 0, params,
                                       resolver.FindOp(BuiltinOperator_RESIZE_BILINEAR, 1)));
  const TfLiteQuantizationParams none = {};
  CHECK_OK(graph.SetTensorParametersReadWrite(0, kTfLiteFloat32, "image", {1, 1, 2, 1}, none));
  CHECK_OK(graph.SetTensorParametersReadWrite(1, kTfLiteInt32, "size", {2}, none));
  CHECK_OK(
      graph.SetTensorParametersReadWrite(2, kTfLiteFloat32, "scaled", {}, TfLiteQuantization()));
  CHECK(graph.AllocateTensors() == kTfLiteError && Reported("tensor 1, which has no data"));

  CHECK_OK(graph.SetInputs({0, 1}));
  CHECK_OK(graph.AllocateTensors());
  graph.typed_tensor<float>(0)[1] = 8;
  graph.typed_tensor<int>(1)[0] = 1;
  graph.typed_tensor<int>(1)[1] = 5;
  CHECK_OK(graph.Invoke());
  CHECK(ValuesOf(graph.tensor(2)) == Floats({0, 2, 4, 6, 8}));

  const int size[] = {1, 3};
  CHECK_OK(graph.SetInputs({0}));
  CHECK_OK(graph.SetTensorParametersReadOnly(1, kTfLiteInt32, "size", {2}, none,
                                             reinterpret_cast<const char*>(size), sizeof(size)));
  CHECK_OK(graph.AllocateTensors());
  graph.typed_tensor<float>(0)[1] = 8;
  CHECK_OK(graph.Invoke());
  CHECK(ValuesOf(graph.tensor(2)) == Floats({0, 4, 8}));
}

CASE(strings_are_written_and_read) {
  Interpreter graph(&reporter);
  CHECK_OK(graph.AddTensors(1));
  CHECK_OK(graph.SetTensorParametersReadWrite(0, kTfLiteString, "words", {0}, {}));
  DynamicBuffer words;
  words.AddString("one", 3);
  words.AddString("three", 5);
  words.WriteToTensorAsVector(graph.tensor(0));
  const StringRef second = GetString(graph.tensor(0), 1);
  CHECK(GetStringCount(graph.tensor(0)) == 2 && std::string(second.str, second.len) == "three");
}

CASE(options_are_parsed_into_the_callers_memory) {
  struct : BuiltinDataAllocator {
    void* Allocate(size_t, size_t) override { return is_full ? nullptr : &params; }
    void Deallocate(void*) override {}
    TfLiteWhileParams params;
    bool is_full = false;
  } allocator;
  const auto model = FlatBufferModel::BuildFromFile(PathOf("endless").c_str(), &reporter);
  const Operator op = model->GetOperator(0, 0);
  void* data;
  CHECK_OK(ParseOpData(&op, BuiltinOperator_WHILE, &reporter, &allocator, &data));
  CHECK(data == &allocator.params && allocator.params.body_subgraph_index == 2);
  allocator.is_full = true;
  CHECK(ParseOpData(&op, BuiltinOperator_WHILE, &reporter, &allocator, &data) == kTfLiteError);
}

// The bytes needed, or 0 if `bytes` were too few.
static size_t RunInArena(const std::string& file, size_t bytes) {
  std::vector<char> block(bytes + 1);
  const int before = mallocs;
  TftrimArena* arena = TftrimArenaCreate(block.data() + 1, bytes);
  TfLiteModel* model = TftrimModelCreateInArena(arena, file.data(), file.size());
  TfLiteInterpreterOptions* options = TftrimInterpreterOptionsCreateInArena(arena);
  if (options) TfLiteInterpreterOptionsSetErrorReporter(options, KeepError, nullptr);
  TfLiteInterpreter* interpreter = options ? TfLiteInterpreterCreate(model, options) : nullptr;
  bool fits = interpreter;
  for (const int size : {100, 3, 900}) {
    fits = fits && !TfLiteInterpreterResizeInputTensor(interpreter, 0, &size, 1) &&
           !TfLiteInterpreterAllocateTensors(interpreter);
    if (fits) CHECK(Run(interpreter, Floats(size, 2)) == Floats(size, 24));
  }
  const size_t needed = fits ? TftrimArenaBytesNeeded(arena) : 0;
  TfLiteInterpreterDelete(interpreter);
  TfLiteInterpreterOptionsDelete(options);
  TfLiteModelDelete(model);
  TftrimArenaDelete(arena);
  CHECK(mallocs == before);
  return needed;
}

CASE(a_fixed_arena_serves_all_memory) {
  TfLiteInterpreterOptionsDelete(TfLiteInterpreterOptionsCreate());
  CHECK(mallocs > 0);
  std::ifstream stream(PathOf("branching"), std::ios::binary);
  const std::string file(std::istreambuf_iterator<char>(stream), {});
  const size_t needed = RunInArena(file, 1 << 20);
  CHECK(needed > 0 && RunInArena(file, needed) == needed);
  for (size_t bytes = 0; bytes + 16 < needed; bytes += 48) CHECK(RunInArena(file, bytes) == 0);
}

CASE(a_memory_limit_refuses_a_resize_and_allows_the_next) {
  TfLiteInterpreterOptions* options = TfLiteInterpreterOptionsCreate();
  TftrimInterpreterOptionsLimitMemory(options, 1 << 20);
  TfLiteInterpreter* interpreter = Create("branching", options);
  const int size = 1 << 20;
  // What is given back must count again.
  for (int round = 0; round < 20; ++round) {
    CHECK_OK(TfLiteInterpreterResizeInputTensor(interpreter, 0, &size, 1));
    CHECK(TfLiteInterpreterAllocateTensors(interpreter) == kTfLiteError && Reported("1048576"));
    CHECK(Run(interpreter, Floats(30000, 1)) == Floats(30000, 10));
  }
  TfLiteInterpreterDelete(interpreter);
}
