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

template <class T, size_t kCapacity, class Count>
bool AssignList(T (&field)[kCapacity], Count& count, flat::ScalarVector<T> values) {
  if (static_cast<size_t>(values.size) > kCapacity) return false;
  for (int i = 0; i < values.size; ++i) field[i] = values[i];
  count = values.size;
  return true;
}

// For a list whose struct keeps no length. `usual` is what the rest of it holds.
template <size_t kCapacity>
bool FillList(int64_t (&field)[kCapacity], int64_t usual, flat::ScalarVector<int64_t> values) {
  for (int64_t& entry : field) entry = usual;
  int count;
  return AssignList(field, count, values);
}

// The list stays in the model, so it may be unaligned: read it with Load.
template <class T, class Count>
bool AssignList(const T*& field, Count& count, flat::ScalarVector<T> values) {
  field = reinterpret_cast<const T*>(values.data);
  count = values.size;
  return true;
}

}  // namespace tftrim
