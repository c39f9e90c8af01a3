// The native methods of org.tensorflow.lite.Native. Checks, copies and exceptions are Java's job.
#include "core/errors.h"
#include "java/jni/jni_env.h"
#include "platform/libc.h"
#include "tensorflow/lite/c/c_api.h"
#include "tensorflow/lite/c/c_api_experimental.h"
#include "tensorflow/lite/c/common.h"
#include "tftrim/build_id.h"
#include "tftrim/interpreter.h"

using namespace tftrim::jni;

#ifdef _WIN32
#define JNI_EXPORT __declspec(dllexport)
#else
#define JNI_EXPORT __attribute__((visibility("default")))
#endif

#define NATIVE(Result, name, ...)                                      \
  extern "C" JNI_EXPORT Result Java_org_tensorflow_lite_Native_##name( \
      [[maybe_unused]] Env* env, Object __VA_OPT__(, ) __VA_ARGS__)

#define API(name) TFTRIM_NAME(TfLite##name)

namespace {

// The size of Session.errors.
constexpr size_t kErrorBytes = 1024;

template <class T>
T* Pointer(Long handle) {
  return reinterpret_cast<T*>(static_cast<uintptr_t>(handle));
}

Long Handle(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

TfLiteInterpreter* Interpreter(Long handle) { return Pointer<TfLiteInterpreter>(handle); }
TfLiteSignatureRunner* Runner(Long handle) { return Pointer<TfLiteSignatureRunner>(handle); }
TfLiteTensor* Tensor(Long handle) { return Pointer<TfLiteTensor>(handle); }

template <class T = void>
T* Data(Env* env, Object buffer) {
  return static_cast<T*>(env->functions->GetDirectBufferAddress(env, buffer));
}

size_t Bytes(Env* env, Object buffer) {
  return env->functions->GetDirectBufferCapacity(env, buffer);
}

// Adds a line to `errors`, as far as it fits. There is no vsnprintf, so the runtime formats it.
void KeepError(void* errors, const char* format, va_list arguments) {
  tftrim::Message formatted;
  formatted.AppendList(format, arguments);
  const char* message = formatted.text();
  char* text = static_cast<char*>(errors);
  size_t length = strlen(text);
  while (*message && length + 1 < kErrorBytes) text[length++] = *message++;
  if (length + 1 < kErrorBytes) text[length++] = '\n';
  text[length] = 0;
}

const char* SignaturePortName(Long runner, bool is_input, int position) {
  return is_input ? API(SignatureRunnerGetInputName)(Runner(runner), position)
                  : API(SignatureRunnerGetOutputName)(Runner(runner), position);
}

const TfLiteTensor* MainPort(Long interpreter, bool is_input, int position) {
  return is_input ? API(InterpreterGetInputTensor)(Interpreter(interpreter), position)
                  : API(InterpreterGetOutputTensor)(Interpreter(interpreter), position);
}

}  // namespace

NATIVE(Object, view, Long address, Int bytes) {
  return env->functions->NewDirectByteBuffer(env, Pointer<void>(address), bytes);
}

NATIVE(Int, textLength, Long text) { return strlen(Pointer<char>(text)); }

NATIVE(Long, version) { return Handle(API(Version)()); }

NATIVE(Int, schemaVersion) { return API(SchemaVersion)(); }

NATIVE(Long, buildId) { return Handle(TFTRIM_NAME(TftrimBuildId)()); }

NATIVE(Long, modelFromFile, Object path, Object errors) {
  return Handle(API(ModelCreateFromFileWithErrorReporter)(Data<char>(env, path), KeepError,
                                                          Data(env, errors)));
}

NATIVE(Long, modelFromBuffer, Object content, Object errors) {
  return Handle(API(ModelCreateWithErrorReporter)(Data(env, content), Bytes(env, content),
                                                  KeepError, Data(env, errors)));
}

NATIVE(void, deleteModel, Long model) { API(ModelDelete)(Pointer<TfLiteModel>(model)); }

NATIVE(Long, createInterpreter, Long model, Int threads, Boolean use_nnapi, Boolean cancellable,
       Object delegates, Object errors) {
  TfLiteInterpreterOptions* options = API(InterpreterOptionsCreate)();
  if (!options) return 0;
  API(InterpreterOptionsSetErrorReporter)(options, KeepError, Data(env, errors));
  API(InterpreterOptionsSetNumThreads)(options, threads);
  API(InterpreterOptionsSetUseNNAPI)(options, use_nnapi);
  API(InterpreterOptionsEnableCancellation)(options, cancellable);
  for (size_t i = 0; i < Bytes(env, delegates) / sizeof(Long); ++i) {
    const Long delegate = Data<Long>(env, delegates)[i];
    API(InterpreterOptionsAddDelegate)(options, Pointer<TfLiteDelegate>(delegate));
  }
  TfLiteInterpreter* interpreter = API(InterpreterCreate)(Pointer<TfLiteModel>(model), options);
  API(InterpreterOptionsDelete)(options);
  return Handle(interpreter);
}

NATIVE(void, deleteInterpreter, Long interpreter) {
  API(InterpreterDelete)(Interpreter(interpreter));
}

NATIVE(Boolean, resetVariableTensors, Long interpreter) {
  return API(InterpreterResetVariableTensors)(Interpreter(interpreter)) == kTfLiteOk;
}

NATIVE(void, allowFp16, Long interpreter) {
  TFTRIM_NAME(TftrimInterpreterAllowFp16)(Interpreter(interpreter), true);
}

NATIVE(void, cancel, Long interpreter) { API(InterpreterCancel)(Interpreter(interpreter)); }

NATIVE(Int, signatureCount, Long interpreter) {
  return API(InterpreterGetSignatureCount)(Interpreter(interpreter));
}

NATIVE(Long, signatureKey, Long interpreter, Int position) {
  return Handle(API(InterpreterGetSignatureKey)(Interpreter(interpreter), position));
}

NATIVE(Long, createRunner, Long interpreter, Int position) {
  const char* key = API(InterpreterGetSignatureKey)(Interpreter(interpreter), position);
  return Handle(API(InterpreterGetSignatureRunner)(Interpreter(interpreter), key));
}

NATIVE(void, deleteRunner, Long runner) { API(SignatureRunnerDelete)(Runner(runner)); }

NATIVE(Int, portCount, Long interpreter, Long runner, Boolean is_input) {
  if (runner) {
    return is_input ? API(SignatureRunnerGetInputCount)(Runner(runner))
                    : API(SignatureRunnerGetOutputCount)(Runner(runner));
  }
  return is_input ? API(InterpreterGetInputTensorCount)(Interpreter(interpreter))
                  : API(InterpreterGetOutputTensorCount)(Interpreter(interpreter));
}

NATIVE(Long, portName, Long interpreter, Long runner, Boolean is_input, Int position) {
  if (runner) return Handle(SignaturePortName(runner, is_input, position));
  const TfLiteTensor* tensor = MainPort(interpreter, is_input, position);
  return Handle(tensor ? tensor->name : nullptr);
}

NATIVE(Long, portTensor, Long interpreter, Long runner, Boolean is_input, Int position) {
  if (!runner) return Handle(MainPort(interpreter, is_input, position));
  const char* name = SignaturePortName(runner, is_input, position);
  return Handle(is_input ? API(SignatureRunnerGetInputTensor)(Runner(runner), name)
                         : API(SignatureRunnerGetOutputTensor)(Runner(runner), name));
}

NATIVE(Boolean, resize, Long interpreter, Long runner, Int position, Object shape) {
  const int* dims = Data<int>(env, shape);
  const int rank = Bytes(env, shape) / sizeof(int);
  if (runner) {
    const char* name = SignaturePortName(runner, true, position);
    return API(SignatureRunnerResizeInputTensor)(Runner(runner), name, dims, rank) == kTfLiteOk;
  }
  return API(InterpreterResizeInputTensor)(Interpreter(interpreter), position, dims, rank) ==
         kTfLiteOk;
}

NATIVE(Boolean, allocate, Long interpreter, Long runner) {
  return kTfLiteOk == (runner ? API(SignatureRunnerAllocateTensors)(Runner(runner))
                              : API(InterpreterAllocateTensors)(Interpreter(interpreter)));
}

NATIVE(Boolean, invoke, Long interpreter, Long runner) {
  return kTfLiteOk == (runner ? API(SignatureRunnerInvoke)(Runner(runner))
                              : API(InterpreterInvoke)(Interpreter(interpreter)));
}

NATIVE(Int, tensorIndex, Long interpreter, Long tensor) {
  for (int index = 0;; ++index) {
    const TfLiteTensor* candidate = API(InterpreterGetTensor)(Interpreter(interpreter), index);
    if (!candidate) return -1;
    if (candidate == Tensor(tensor)) return index;
  }
}

NATIVE(Int, tensorType, Long tensor) { return Tensor(tensor)->type; }

NATIVE(Long, typeName, Int type) { return Handle(API(TypeGetName)(static_cast<TfLiteType>(type))); }

NATIVE(Long, tensorName, Long tensor) { return Handle(Tensor(tensor)->name); }

NATIVE(Long, tensorShape, Long tensor) { return Handle(Tensor(tensor)->dims); }

NATIVE(Long, tensorShapeSignature, Long tensor) { return Handle(Tensor(tensor)->dims_signature); }

NATIVE(float, tensorScale, Long tensor) { return Tensor(tensor)->params.scale; }

NATIVE(Int, tensorZeroPoint, Long tensor) { return Tensor(tensor)->params.zero_point; }

NATIVE(Long, tensorBytes, Long tensor) { return Tensor(tensor)->bytes; }

NATIVE(Long, tensorData, Long tensor) { return Handle(Tensor(tensor)->data.data); }

NATIVE(Boolean, tensorHasBufferHandle, Long tensor) {
  return Tensor(tensor)->delegate && Tensor(tensor)->buffer_handle != kTfLiteNullBufferHandle;
}

NATIVE(Boolean, tensorCopyFrom, Long tensor, Object content) {
  return API(TensorCopyFromBuffer)(Tensor(tensor), Data(env, content), Bytes(env, content)) ==
         kTfLiteOk;
}
