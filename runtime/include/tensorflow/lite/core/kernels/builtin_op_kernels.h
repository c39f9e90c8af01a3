// Register_ADD() and the like. Each stands for the runtime's own kernels, if the build has them.
#ifndef TENSORFLOW_LITE_CORE_KERNELS_BUILTIN_OP_KERNELS_H_
#define TENSORFLOW_LITE_CORE_KERNELS_BUILTIN_OP_KERNELS_H_

#include "tensorflow/lite/schema/schema_generated.h"
#include "tftrim/interpreter.h"

namespace tflite {

namespace internal {

inline TfLiteRegistration OwnRegistration(BuiltinOperator op) {
  TfLiteRegistration registration;
  TftrimFindOp(op, nullptr, 1, &registration);
  return registration;
}

}  // namespace internal

namespace ops {
namespace builtin {

#define TFTRIM_DEFINE_REGISTER(op)                                                            \
  inline TfLiteRegistration* Register_##op() {                                                \
    static TfLiteRegistration registration = internal::OwnRegistration(BuiltinOperator_##op); \
    return &registration;                                                                     \
  }
TFTRIM_FOR_EACH_BUILTIN(TFTRIM_DEFINE_REGISTER)
#undef TFTRIM_DEFINE_REGISTER

}  // namespace builtin
}  // namespace ops

}  // namespace tflite

#endif  // TENSORFLOW_LITE_CORE_KERNELS_BUILTIN_OP_KERNELS_H_
