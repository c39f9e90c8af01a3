#include "kernels/support/products/weight_cache.h"

#include "core/interpreter.h"
#include "platform/platform.h"

namespace tftrim {

// A list that lasts as long as the interpreter.
struct PackedWeights {
  PackedWeights* next;
  uint8_t* packed;
  PackingKey key;
};

namespace {

// Sharing less saves little, and keeps the list short.
constexpr size_t kLeastSharedBytes = 16 << 10;

// A folded constant or a kernel's own copy may be freed, and another take its address.
bool IsFromModel(const Node& node, const Tensor& tensor) {
  const TfLiteModel* model = node.subgraph().interpreter->model;
  for (int i = 0; i < node.input_count(); ++i) {
    const Tensor* input = node.optional_input(i);
    if (input && input->data.data == tensor.data.data) return input->allocation == model;
  }
  // Block scales are a tensor of the graph, but no node's input.
  const Span<Tensor> all = node.subgraph().tensors();
  return &tensor >= all.begin() && &tensor < all.end() && tensor.allocation == model;
}

}  // namespace

Status FindOrReserveWeights(Node& node, const Tensor& weights, const Tensor* companion,
                            const PackingKey& key, size_t bytes, uint8_t*& packed,
                            bool& is_packed) {
  TfLiteInterpreter& interpreter = *node.subgraph().interpreter;
  is_packed = false;
  if (bytes < kLeastSharedBytes || !IsFromModel(node, weights) ||
      (companion && !IsFromModel(node, *companion))) {
    return node.AllocateLasting(packed, bytes);
  }
  PackedWeights* entry = interpreter.packed_weights;
  while (entry && memcmp(&entry->key, &key, sizeof(key)) != 0) entry = entry->next;
  is_packed = entry != nullptr;
  if (!entry) {
    TFTRIM_TRY(interpreter.Allocate(entry, 1));
    TFTRIM_TRY(interpreter.Allocate(entry->packed, bytes));
    entry->key = key;
    entry->next = interpreter.packed_weights;
    interpreter.packed_weights = entry;
  }
  packed = entry->packed;
  return kTfLiteOk;
}

void ReleaseOriginal(const Node& node, const Tensor& weights) {
  const TfLiteModel& model = *node.subgraph().interpreter->model;
  const uintptr_t offset =
      reinterpret_cast<uintptr_t>(weights.data.data) - reinterpret_cast<uintptr_t>(model.data);
  if (model.is_mapped && offset < model.size) {
    platform::DropMappedPages(weights.data.data, weights.bytes);
  }
}

bool IsPackedAlready(const Node& node, const Tensor& weights) {
  const PackedWeights* entry = node.subgraph().interpreter->packed_weights;
  while (entry && entry->key.values != weights.data.data) entry = entry->next;
  return entry != nullptr;
}

}  // namespace tftrim
