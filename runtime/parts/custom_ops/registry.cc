// Ops that an app registers at run time.
#include "parts/shared/context.h"
#include "parts/shared/operator.h"

using namespace tftrim;

namespace {

// One op, or a pair of functions that find ops.
struct AddedOp : Addition {
  static constexpr int kKind = kAddedOp;

  const TfLiteRegistration* Find(const TfLiteRegistration& op) const {
    const bool is_custom = op.builtin_code == kTfLiteBuiltinCustom;
    if (is_custom && !op.custom_name) return nullptr;
    if (is_custom && find_custom) return find_custom(user_data, op.custom_name, op.version);
    if (!is_custom && find_builtin)
      return find_builtin(user_data, static_cast<TfLiteBuiltinOperator>(op.builtin_code),
                          op.version);
    const bool serves = op.builtin_code == registration.builtin_code && op.version >= min_version &&
                        op.version <= max_version;
    return serves && (!is_custom || !strcmp(name(), op.custom_name)) ? &registration : nullptr;
  }

  const char* name() const { return reinterpret_cast<const char*>(this + 1); }

  TfLiteRegistration registration{};
  int min_version = 1;
  int max_version = 0;
  const TfLiteRegistration* (*find_builtin)(void*, TfLiteBuiltinOperator, int) = nullptr;
  const TfLiteRegistration* (*find_custom)(void*, const char*, int) = nullptr;
  void* user_data = nullptr;
};

Status BindAddedOp(NodeState& node) {
  const TfLiteRegistration wanted = node.registration;
  for (const Addition* added = node.subgraph().interpreter->options.added; added;
       added = added->earlier) {
    if (added->kind != kAddedOp) continue;
    if (const TfLiteRegistration* found = static_cast<const AddedOp*>(added)->Find(wanted)) {
      node.registration = *found;
      node.registration.builtin_code = wanted.builtin_code;
      node.registration.custom_name = wanted.custom_name;
      node.registration.version = wanted.version;
      break;
    }
  }
  return BindRegistration(node);
}

void AddOp(TfLiteInterpreterOptions* options, int code, const char* name,
           const TfLiteRegistration* registration, int min_version, int max_version) {
  if (!registration) return;
  AddedOp op{};
  op.registration = *registration;
  op.registration.builtin_code = code;
  op.min_version = min_version;
  op.max_version = max_version;
  if (!name) name = "";
  const size_t bytes = strlen(name) + 1;
  if (AddedOp* added = AddTo(*options, op, bytes))
    memcpy(const_cast<char*>(added->name()), name, bytes);
  options->bind_node = BindAddedOp;
}

}  // namespace

void TFTRIM_NAME(TfLiteInterpreterOptionsAddBuiltinOp)(TfLiteInterpreterOptions* options,
                                                       TfLiteBuiltinOperator op,
                                                       const TfLiteRegistration* registration,
                                                       int32_t min_version, int32_t max_version) {
  AddOp(options, op, nullptr, registration, min_version, max_version);
}

void TFTRIM_NAME(TfLiteInterpreterOptionsAddCustomOp)(TfLiteInterpreterOptions* options,
                                                      const char* name,
                                                      const TfLiteRegistration* registration,
                                                      int32_t min_version, int32_t max_version) {
  AddOp(options, kTfLiteBuiltinCustom, name, registration, min_version, max_version);
}

void TFTRIM_NAME(TfLiteInterpreterOptionsAddOperator)(TfLiteInterpreterOptions* options,
                                                      TfLiteOperator* op) {
  if (!op) return;
  TfLiteRegistration registration{};
  registration.registration_external = op;
  AddOp(options, op->code, op->custom_name, &registration, op->version, op->version);
}

void TFTRIM_NAME(TfLiteInterpreterOptionsSetOpResolver)(
    TfLiteInterpreterOptions* options, decltype(AddedOp::find_builtin) find_builtin,
    decltype(AddedOp::find_custom) find_custom, void* user_data) {
  AddedOp finder{};
  finder.find_builtin = find_builtin;
  finder.find_custom = find_custom;
  finder.user_data = user_data;
  AddTo(*options, finder);
  options->bind_node = BindAddedOp;
}
