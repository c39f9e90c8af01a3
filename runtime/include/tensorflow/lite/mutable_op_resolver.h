// A resolver to which ops are added one by one.
#ifndef TENSORFLOW_LITE_MUTABLE_OP_RESOLVER_H_
#define TENSORFLOW_LITE_MUTABLE_OP_RESOLVER_H_

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tensorflow/lite/core/api/op_resolver.h"
#include "tftrim/interpreter.h"

namespace tflite {

// Registrations and names are copied. The last one added for an op and version wins.
class MutableOpResolver : public OpResolver {
 public:
  const TfLiteRegistration* FindOp(BuiltinOperator op, int version) const override {
    const TfLiteRegistration* found = FindAdded({op, version}, "");
    for (const OpResolver* other : chained_) found = found ? found : other->FindOp(op, version);
    return found;
  }

  const TfLiteRegistration* FindOp(const char* name, int version) const override {
    const TfLiteRegistration* found = FindAdded({BuiltinOperator_CUSTOM, version}, name);
    for (const OpResolver* other : chained_) found = found ? found : other->FindOp(name, version);
    return found;
  }

  void AddBuiltin(BuiltinOperator op, const TfLiteRegistration* registration, int version = 1) {
    Add(op, "", registration, version, version);
  }
  void AddBuiltin(BuiltinOperator op, const TfLiteRegistration* registration, int min_version,
                  int max_version) {
    Add(op, "", registration, min_version, max_version);
  }
  void AddCustom(const char* name, const TfLiteRegistration* registration, int version = 1) {
    Add(BuiltinOperator_CUSTOM, name, registration, version, version);
  }
  void AddCustom(const char* name, const TfLiteRegistration* registration, int min_version,
                 int max_version) {
    Add(BuiltinOperator_CUSTOM, name, registration, min_version, max_version);
  }

  void AddAll(const MutableOpResolver& other) {
    for (const auto& entry : other.added_) added_[entry.first] = entry.second;
    chained_.insert(chained_.begin(), other.chained_.begin(), other.chained_.end());
  }

  bool MayContainUserDefinedOps() const override {
    TfLiteRegistration own;
    TftrimFindOp(BuiltinOperator_ADD, nullptr, 1, &own);
    bool may = false;
    for (const auto& entry : added_) may = may || entry.second.invoke != own.invoke;
    for (const OpResolver* other : chained_) may = may || other->MayContainUserDefinedOps();
    return may;
  }

 protected:
  // `other` is asked for what this one lacks, and must outlive it.
  void ChainOpResolver(const OpResolver* other) { chained_.push_back(other); }

 private:
  using CodeAndVersion = std::pair<int, int>;

  void Add(BuiltinOperator op, const char* name, const TfLiteRegistration* registration,
           int min_version, int max_version) {
    for (int version = min_version; registration && version <= max_version; ++version) {
      TfLiteRegistration& copy = added_[{{op, version}, name}] = *registration;
      copy.builtin_code = op;
      copy.version = version;
    }
  }

  const TfLiteRegistration* FindAdded(CodeAndVersion op, const char* name) const {
    const auto found = added_.find({op, name});
    if (found == added_.end()) return nullptr;
    // A copied resolver has names of its own, so the pointer is set only now.
    const char* own_name = *name ? found->first.second.c_str() : nullptr;
    if (found->second.custom_name != own_name) found->second.custom_name = own_name;
    return &found->second;
  }

  mutable std::map<std::pair<CodeAndVersion, std::string>, TfLiteRegistration> added_;
  std::vector<const OpResolver*> chained_;
};

}  // namespace tflite

#endif  // TENSORFLOW_LITE_MUTABLE_OP_RESOLVER_H_
