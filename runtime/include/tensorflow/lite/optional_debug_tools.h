// Prints an interpreter's tensors and nodes to the standard output.
#ifndef TENSORFLOW_LITE_OPTIONAL_DEBUG_TOOLS_H_
#define TENSORFLOW_LITE_OPTIONAL_DEBUG_TOOLS_H_

#include <cstdio>

#include "tensorflow/lite/interpreter.h"

namespace tflite {

namespace internal {

inline void PrintList(const char* label, const int* values, size_t count) {
  std::printf("%s[", label);
  for (size_t i = 0; i < count; ++i) std::printf(i ? ",%d" : "%d", values[i]);
  std::printf("]");
}

}  // namespace internal

inline void PrintInterpreterState(const Interpreter* interpreter) {
  using internal::PrintList;
  static const char* const kStorage[] = {"none",     "constant", "arena",
                                         "variable", "dynamic",  "folded"};
  std::printf("Interpreter has %d tensors and %d nodes\n",
              static_cast<int>(interpreter->tensors_size()),
              static_cast<int>(interpreter->nodes_size()));
  PrintList("Inputs: ", interpreter->inputs().data(), interpreter->inputs().size());
  PrintList("\nOutputs: ", interpreter->outputs().data(), interpreter->outputs().size());
  for (int i = 0; const TfLiteTensor* tensor = interpreter->tensor(i); ++i) {
    const bool is_known = tensor->allocation_type <= kTfLitePersistentRo;
    std::printf("\nTensor %3d %-24s %-8s %-8s %10zu bytes", i, tensor->name ? tensor->name : "",
                TfLiteTypeGetName(tensor->type),
                is_known ? kStorage[tensor->allocation_type] : "other", tensor->bytes);
    if (tensor->dims) PrintList(" ", tensor->dims->data, tensor->dims->size);
  }
  for (int i = 0; const auto* node = interpreter->node_and_registration(i); ++i) {
    const TfLiteRegistration& op = node->second;
    std::printf("\nNode %3d %s", i,
                op.custom_name
                    ? op.custom_name
                    : EnumNameBuiltinOperator(static_cast<BuiltinOperator>(op.builtin_code)));
    PrintList(" ", node->first.inputs->data, node->first.inputs->size);
    PrintList(" -> ", node->first.outputs->data, node->first.outputs->size);
  }
  const std::vector<int>& plan = interpreter->execution_plan();
  PrintList("\nExecution plan: ", plan.data(), plan.size());
  std::printf("\n");
}

}  // namespace tflite

#endif  // TENSORFLOW_LITE_OPTIONAL_DEBUG_TOOLS_H_
