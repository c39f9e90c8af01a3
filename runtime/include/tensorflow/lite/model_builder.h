// A verified .tflite model.
#ifndef TENSORFLOW_LITE_MODEL_BUILDER_H_
#define TENSORFLOW_LITE_MODEL_BUILDER_H_

#include <memory>

#include "tensorflow/lite/schema/schema_generated.h"
#include "tensorflow/lite/stderr_reporter.h"

namespace tflite {

// An app's own check of a model's bytes.
class TfLiteVerifier {
 public:
  virtual ~TfLiteVerifier() = default;
  virtual bool Verify(const char* data, int length, ErrorReporter* reporter) = 0;
};

// Names one of a model's nodes, for ParseOpData.
struct Operator {
  const TfLiteModel* model;
  int subgraph;
  int index;
};

// Each Build function verifies the model, and gives null after reporting a fault. A buffer and a
// reporter must outlive the interpreters; the model itself need not.
class FlatBufferModel {
 public:
  static std::unique_ptr<FlatBufferModel> BuildFromFile(const char* path,
                                                        ErrorReporter* reporter = nullptr) {
    reporter = internal::OrDefault(reporter);
    return Wrap(
        TfLiteModelCreateFromFileWithErrorReporter(path, internal::CallbackFor(reporter), reporter),
        reporter);
  }

  static std::unique_ptr<FlatBufferModel> BuildFromBuffer(const char* data, size_t size,
                                                          ErrorReporter* reporter = nullptr) {
    reporter = internal::OrDefault(reporter);
    return Wrap(
        TfLiteModelCreateWithErrorReporter(data, size, internal::CallbackFor(reporter), reporter),
        reporter);
  }

  static std::unique_ptr<FlatBufferModel> VerifyAndBuildFromFile(
      const char* path, std::nullptr_t /*verifier*/ = nullptr, ErrorReporter* reporter = nullptr) {
    return BuildFromFile(path, reporter);
  }

  static std::unique_ptr<FlatBufferModel> VerifyAndBuildFromBuffer(
      const char* data, size_t size, TfLiteVerifier* verifier = nullptr,
      ErrorReporter* reporter = nullptr) {
    reporter = internal::OrDefault(reporter);
    if (verifier && !verifier->Verify(data, static_cast<int>(size), reporter)) return nullptr;
    return BuildFromBuffer(data, size, reporter);
  }

  FlatBufferModel(const FlatBufferModel&) = delete;
  FlatBufferModel& operator=(const FlatBufferModel&) = delete;
  ~FlatBufferModel() { TfLiteModelDelete(model_); }

  bool initialized() const { return model_ != nullptr; }
  ErrorReporter* error_reporter() const { return reporter_; }

  // These two are tftrim's own.
  const TfLiteModel* c_model() const { return model_; }
  Operator GetOperator(int subgraph, int index) const { return {model_, subgraph, index}; }

 private:
  FlatBufferModel(TfLiteModel* model, ErrorReporter* reporter)
      : model_(model), reporter_(reporter) {}

  static std::unique_ptr<FlatBufferModel> Wrap(TfLiteModel* model, ErrorReporter* reporter) {
    return std::unique_ptr<FlatBufferModel>(model ? new FlatBufferModel(model, reporter) : nullptr);
  }

  TfLiteModel* model_;
  ErrorReporter* reporter_;
};

}  // namespace tflite

#endif  // TENSORFLOW_LITE_MODEL_BUILDER_H_
