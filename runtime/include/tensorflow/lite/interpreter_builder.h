// Builds interpreters from a model.
#ifndef TENSORFLOW_LITE_INTERPRETER_BUILDER_H_
#define TENSORFLOW_LITE_INTERPRETER_BUILDER_H_

#include <memory>
#include <vector>

#include "tensorflow/lite/interpreter.h"
#include "tensorflow/lite/model_builder.h"

namespace tflite {

// The model and the resolver must last until the interpreter is built. An op that the resolver
// lacks is still run if the runtime has it.
class InterpreterBuilder {
 public:
  InterpreterBuilder(const FlatBufferModel& model, const OpResolver& resolver)
      : model_(model), resolver_(resolver) {}

  TfLiteStatus SetNumThreads(int threads) {
    if (threads < -1) {
      model_.error_reporter()->Report("The number of threads cannot be %d.", threads);
      return kTfLiteError;
    }
    threads_ = threads;
    return kTfLiteOk;
  }

  void AddDelegate(TfLiteDelegate* delegate) { delegates_.push_back(delegate); }

  // Leaves null if it fails.
  TfLiteStatus operator()(std::unique_ptr<Interpreter>* interpreter) {
    if (!interpreter) return kTfLiteError;
    interpreter->reset();
    const internal::Options options = internal::MakeOptions(model_.error_reporter());
    if (!options) return kTfLiteError;
    TfLiteInterpreterOptionsSetNumThreads(options.get(), threads_);
    if (resolver_.MayContainUserDefinedOps())
      TfLiteInterpreterOptionsSetOpResolver(options.get(), FindBuiltin, FindCustom, this);
    TfLiteInterpreter* created = TfLiteInterpreterCreate(model_.c_model(), options.get());
    if (!created) return kTfLiteError;
    std::unique_ptr<Interpreter> built(new Interpreter(created, model_.error_reporter()));
    for (TfLiteDelegate* delegate : delegates_)
      TF_LITE_ENSURE_STATUS(built->ModifyGraphWithDelegate(delegate));
    *interpreter = std::move(built);
    return kTfLiteOk;
  }

  TfLiteStatus operator()(std::unique_ptr<Interpreter>* interpreter, int threads) {
    if (interpreter) interpreter->reset();
    TF_LITE_ENSURE_STATUS(SetNumThreads(threads));
    return (*this)(interpreter);
  }

 private:
  static const TfLiteRegistration* FindBuiltin(void* self, TfLiteBuiltinOperator op, int version) {
    return static_cast<InterpreterBuilder*>(self)->resolver_.FindOp(
        static_cast<BuiltinOperator>(op), version);
  }
  static const TfLiteRegistration* FindCustom(void* self, const char* name, int version) {
    return static_cast<InterpreterBuilder*>(self)->resolver_.FindOp(name, version);
  }

  const FlatBufferModel& model_;
  const OpResolver& resolver_;
  int threads_ = -1;
  std::vector<TfLiteDelegate*> delegates_;
};

}  // namespace tflite

#endif  // TENSORFLOW_LITE_INTERPRETER_BUILDER_H_
