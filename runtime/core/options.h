// Turns a node's options table into its plain struct. The parsers themselves are generated for each
// app, from the schema, for its ops alone.
#pragma once

#include "core/schema.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

// Where parsed options live. `allocate` gives zeroed memory, or null.
struct BuiltinDataAllocator {
  void* (*allocate)(void* user_data, size_t bytes);
  void* user_data;
};

// Null stays in `data` for an op without options. False if a list is too long or memory ran out.
bool ParseOpData(int builtin_code, const schema::Operator& op,
                 const BuiltinDataAllocator& allocator, void*& data);

// kTfLiteNoType for a type that the schema lacks.
inline TfLiteType TypeFromSchema(int code) {
  const bool known = static_cast<size_t>(code) < sizeof(schema::kTensorTypes);
  return known ? static_cast<TfLiteType>(schema::kTensorTypes[code]) : kTfLiteNoType;
}

// Stores an enum whose C values run up to `last`. False for any other value.
template <class Enum>
bool AssignEnum(Enum& field, int value, Enum last) {
  if (value < 0 || value > last) return false;
  field = static_cast<Enum>(value);
  return true;
}

template <size_t kCapacity>
bool AssignList(int32_t (&field)[kCapacity], int& count, flat::ScalarVector<int32_t> values) {
  if (static_cast<size_t>(values.size) > kCapacity) return false;
  for (count = 0; count < values.size; ++count) field[count] = values[count];
  return true;
}

// The list stays in the model, so it may be unaligned: read it with Load.
inline bool AssignList(const float*& field, int& count, flat::ScalarVector<float> values) {
  field = reinterpret_cast<const float*>(values.data);
  count = values.size;
  return true;
}

}  // namespace tftrim
