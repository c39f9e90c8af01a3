// Reads flatbuffers that cannot be trusted. Every read is checked: one that leaves the buffer marks
// the reader as damaged and gives an empty value. Nothing needs to be aligned.
#pragma once

#include "core/base.h"

namespace tftrim::flat {

struct Reader {
  const uint8_t* data;
  size_t size;
  bool damaged = false;

  // Null, and marks the damage, unless the range lies inside the buffer.
  const uint8_t* Range(uint64_t position, uint64_t bytes);
  // Where the offset stored at `position` leads, or 0.
  size_t Follow(size_t position);
};

template <class T>
struct ScalarVector {
  const uint8_t* data;  // null if the field is absent
  int size;

  T operator[](int index) const { return Load<T>(data + index * sizeof(T)); }
};

template <class T>
struct TableVector {
  Reader* reader;
  ScalarVector<uint32_t> offsets;

  int size() const { return offsets.size; }
  bool has(int64_t index) const { return index >= 0 && index < size(); }
  T operator[](int index) const {
    return T{{reader, reader->Follow(offsets.data - reader->data + index * sizeof(uint32_t))}};
  }
};

struct Table {
  Reader* reader;
  size_t position;  // 0 for an absent table, whose fields all have their defaults

  explicit operator bool() const { return position != 0; }

  template <class T>
  T Scalar(int slot, T fallback) const {
    const uint8_t* field = Field(slot, sizeof(T));
    if constexpr (__is_same(T, bool)) return field ? *field != 0 : fallback;
    return field ? Load<T>(field) : fallback;
  }

  template <class T>
  ScalarVector<T> Scalars(int slot) const {
    const ScalarVector<uint8_t> vector = Vector(slot, sizeof(T));
    return {vector.data, vector.size};
  }

  template <class T>
  TableVector<T> Tables(int slot) const {
    return {reader, Scalars<uint32_t>(slot)};
  }

  Table Child(int slot) const;
  // Null if absent.
  const char* String(int slot) const;

  const uint8_t* Field(int slot, size_t bytes) const;
  ScalarVector<uint8_t> Vector(int slot, size_t element_bytes) const;
};

}  // namespace tftrim::flat
