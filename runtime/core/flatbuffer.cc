#include "core/flatbuffer.h"

namespace tftrim::flat {

const uint8_t* Reader::Range(uint64_t position, uint64_t bytes) {
  if (position <= size && bytes <= size - position) return data + position;
  damaged = true;
  return nullptr;
}

size_t Reader::Follow(size_t position) {
  const uint8_t* offset = Range(position, sizeof(uint32_t));
  if (!offset) return 0;
  const uint64_t target = uint64_t{position} + Load<uint32_t>(offset);
  // Tables, vectors and strings all begin with a 32-bit word.
  return Range(target, sizeof(uint32_t)) ? target : 0;
}

const uint8_t* Table::Field(int slot, size_t bytes) const {
  if (!position) return nullptr;
  const uint64_t vtable = uint64_t{position} - Load<int32_t>(reader->data + position);
  const uint8_t* vtable_size = reader->Range(vtable, sizeof(uint16_t));
  if (!vtable_size || slot >= Load<uint16_t>(vtable_size)) return nullptr;
  const uint8_t* entry = reader->Range(vtable + slot, sizeof(uint16_t));
  const uint16_t offset = entry ? Load<uint16_t>(entry) : 0;
  return offset ? reader->Range(uint64_t{position} + offset, bytes) : nullptr;
}

Table Table::Child(int slot) const {
  const uint8_t* field = Field(slot, sizeof(uint32_t));
  return {reader, field ? reader->Follow(field - reader->data) : 0};
}

ScalarVector<uint8_t> Table::Vector(int slot, size_t element_bytes) const {
  const size_t start = Child(slot).position;
  if (!start) return {};
  const uint32_t size = Load<uint32_t>(reader->data + start);
  const uint64_t bytes = size > INT32_MAX ? UINT64_MAX : uint64_t{size} * element_bytes;
  const uint8_t* elements = reader->Range(start + sizeof(uint32_t), bytes);
  return {elements, elements ? static_cast<int>(size) : 0};
}

const char* Table::String(int slot) const {
  const ScalarVector<uint8_t> text = Vector(slot, 1);
  if (!text.data) return nullptr;
  const uint8_t* end = reader->Range(text.data - reader->data + text.size, 1);
  if (end && *end == 0) return reinterpret_cast<const char*>(text.data);
  reader->damaged = true;
  return nullptr;
}

}  // namespace tftrim::flat
