// The resolver that has every builtin of this build.
#ifndef TENSORFLOW_LITE_KERNELS_REGISTER_H_
#define TENSORFLOW_LITE_KERNELS_REGISTER_H_

#include "tensorflow/lite/model.h"
#include "tensorflow/lite/mutable_op_resolver.h"

namespace tflite {

namespace ops {
namespace builtin {

class BuiltinOpResolver : public MutableOpResolver {
 public:
  BuiltinOpResolver() {
    TfLiteRegistration registration;
    for (int op = BuiltinOperator_MIN; op <= BuiltinOperator_MAX; ++op) {
      for (int version = 1; TftrimFindOp(op, nullptr, version, &registration); ++version) {
        AddBuiltin(static_cast<BuiltinOperator>(op), &registration, version);
      }
    }
  }
};

// No delegate is ever applied by default.
class BuiltinOpResolverWithoutDefaultDelegates : public BuiltinOpResolver {};

}  // namespace builtin
}  // namespace ops

}  // namespace tflite

#endif  // TENSORFLOW_LITE_KERNELS_REGISTER_H_
