// The members of tflite::Interpreter that build a graph by hand.
//
// What the app made with malloc is freed here, in the app's own code, so it does not matter which C
// library a DLL was built with.
#ifndef TFTRIM_GRAPH_EDITING_H_
#define TFTRIM_GRAPH_EDITING_H_

#include <cstdlib>

#include "tensorflow/lite/interpreter.h"

namespace tflite {

inline TfLiteInterpreter* Interpreter::CreateEmpty(ErrorReporter* reporter) {
  TfLiteInterpreter* empty = TftrimInterpreterCreateEmpty(internal::MakeOptions(reporter).get());
  // The cause has been reported, and a constructor has no way to fail.
  if (!empty) std::abort();
  return empty;
}

inline Interpreter::Interpreter(ErrorReporter* reporter)
    : Interpreter(CreateEmpty(internal::OrDefault(reporter)), reporter) {}

inline TfLiteStatus Interpreter::AddTensors(int count, int* first_index) {
  return TftrimInterpreterAddTensors(get(), count, first_index);
}

inline TfLiteStatus Interpreter::SetInputs(const std::vector<int>& indices) {
  const TfLiteStatus status =
      TftrimInterpreterSetInputs(get(), indices.data(), Int(indices.size()));
  ReadLists();
  return status;
}

inline TfLiteStatus Interpreter::SetOutputs(const std::vector<int>& indices) {
  const TfLiteStatus status =
      TftrimInterpreterSetOutputs(get(), indices.data(), Int(indices.size()));
  ReadLists();
  return status;
}

inline TfLiteStatus Interpreter::SetTensor(int index, TftrimTensorParameters parameters,
                                           TfLiteQuantizationParams quantization) {
  parameters.quantization = quantization;
  const bool was_variable = tensor(index) && tensor(index)->is_variable;
  const TfLiteStatus status = TftrimInterpreterSetTensor(get(), index, &parameters);
  if (was_variable != parameters.is_variable) ReadLists();
  return status;
}

inline TfLiteStatus Interpreter::SetTensor(int index, TftrimTensorParameters parameters,
                                           TfLiteQuantization quantization) {
  const bool is_affine = quantization.type == kTfLiteAffineQuantization;
  auto* affine = static_cast<TfLiteAffineQuantization*>(is_affine ? quantization.params : nullptr);
  parameters.per_channel = affine;
  const TfLiteStatus status =
      is_affine || quantization.type == kTfLiteNoQuantization
          ? SetTensor(index, parameters, TfLiteQuantizationParams{})
          : Fail("Tensor %d can only be quantized per tensor or per channel.", index);
  if (affine) {
    TfLiteFloatArrayFree(affine->scale);
    TfLiteIntArrayFree(affine->zero_point);
  }
  if (quantization.type != kTfLiteNoQuantization) std::free(quantization.params);
  return status;
}

inline TfLiteStatus Interpreter::AddNodeWithParameters(const std::vector<int>& inputs,
                                                       const std::vector<int>& outputs,
                                                       const char* custom_data, size_t custom_bytes,
                                                       void* builtin_data,
                                                       const TfLiteRegistration* registration,
                                                       int* node_index) {
  owned_.push_back(std::shared_ptr<void>(builtin_data, [](void* data) { std::free(data); }));
  // The op's init is called only when tensors are allocated.
  const auto kept =
      std::make_shared<std::string>(custom_data ? custom_data : "", custom_data ? custom_bytes : 0);
  owned_.push_back(kept);
  const TftrimNodeParameters parameters = {registration,
                                           inputs.data(),
                                           Int(inputs.size()),
                                           outputs.data(),
                                           Int(outputs.size()),
                                           builtin_data,
                                           custom_data ? kept->data() : nullptr,
                                           kept->size()};
  return TftrimInterpreterAddNode(get(), &parameters, node_index);
}

}  // namespace tflite

#endif  // TFTRIM_GRAPH_EDITING_H_
