#include "model_tree.h"

#include <algorithm>
#include <cstdlib>

namespace hardening {
namespace {

// Defines kSchema, whose first table is the model.
#include "schema_tables.inc"

struct Damaged {};

class Parser {
 public:
  explicit Parser(std::span<const uint8_t> file) : file_(file), allowance_(16 * file.size()) {}

  Table Parse(int type, size_t offset_position) {
    const size_t start = Follow(offset_position), vtable = start - Read<int32_t>(start);
    Table table(type);
    for (Field& field : table.fields) {
      const int slot = field.info->slot;
      const size_t offset = slot < Read<uint16_t>(vtable) ? Read<uint16_t>(vtable + slot) : 0;
      if (offset) ParseField(field, start + offset);
    }
    return table;
  }

 private:
  void ParseField(Field& field, size_t position) {
    const FieldInfo& info = *field.info;
    field.is_present = true;
    if (info.kind == Kind::kScalar) return Copy(position, info.width, field);
    if (info.kind == Kind::kTable || info.kind == Kind::kUnion) {
      const size_t member = info.kind == Kind::kUnion ? (&field - 1)->Get() - 1 : 0;
      field.is_present = member < info.types.size();
      if (field.is_present) field.tables.push_back(Parse(info.types[member], position));
      return;
    }
    const size_t start = Follow(position) + 4, count = Read<uint32_t>(start - 4);
    if (info.kind != Kind::kTables) return Copy(start, count * info.width, field);
    for (size_t i = 0; i < count; ++i) field.tables.push_back(Parse(info.types[0], start + 4 * i));
  }

  const uint8_t* Range(size_t position, size_t bytes) {
    if (position > file_.size() || bytes > std::min(file_.size() - position, allowance_)) {
      throw Damaged();
    }
    allowance_ -= bytes;
    return file_.data() + position;
  }

  template <class T>
  T Read(size_t position) {
    T value;
    std::memcpy(&value, Range(position, sizeof(T)), sizeof(T));
    return value;
  }

  size_t Follow(size_t position) { return position + Read<uint32_t>(position); }

  void Copy(size_t position, size_t bytes, Field& field) {
    const uint8_t* start = Range(position, bytes);
    field.bytes.assign(start, start + bytes);
  }

  std::span<const uint8_t> file_;
  size_t allowance_;
};

// Writes front to back: a table, and then what it refers to.
class Writer {
 public:
  std::vector<uint8_t> Write(const Table& model) {
    file_ = {0, 0, 0, 0, 'T', 'F', 'L', '3'};
    WriteTable(model, 0);
    return std::move(file_);
  }

 private:
  void WriteTable(const Table& table, size_t offset_position) {
    int vtable_bytes = 4;
    for (const Field& field : table.fields) {
      if (field.is_present) vtable_bytes = std::max(vtable_bytes, field.info->slot + 2);
    }
    const size_t vtable = Grow(vtable_bytes), start = Grow(4);
    Put<uint16_t>(vtable, vtable_bytes);
    Put<int32_t>(start, start - vtable);
    Put<uint32_t>(offset_position, start - offset_position);
    std::vector<std::pair<const Field*, size_t>> references;
    for (const Field& field : table.fields) {
      if (!field.is_present) continue;
      const bool is_scalar = field.info->kind == Kind::kScalar;
      const size_t position = is_scalar ? Append(field.bytes) : Grow(4);
      Put<uint16_t>(vtable + field.info->slot, position - start);
      if (!is_scalar) references.emplace_back(&field, position);
    }
    Put<uint16_t>(vtable + 2, file_.size() - start);
    for (const auto& [field, position] : references) WriteReferenced(*field, position);
  }

  void WriteReferenced(const Field& field, size_t offset_position) {
    const Kind kind = field.info->kind;
    if (kind == Kind::kTable || kind == Kind::kUnion) {
      return WriteTable(field.tables[0], offset_position);
    }
    const size_t start = Grow(4);
    Put<uint32_t>(offset_position, start - offset_position);
    Put<uint32_t>(start, kind == Kind::kTables ? field.tables.size() : field.size());
    Append(field.bytes);
    if (kind == Kind::kString) file_.push_back(0);
    const size_t offsets = Grow(4 * field.tables.size());
    for (size_t i = 0; i < field.tables.size(); ++i) WriteTable(field.tables[i], offsets + 4 * i);
  }

  size_t Grow(size_t bytes) {
    const size_t position = (file_.size() + 3) / 4 * 4;
    file_.resize(position + bytes);
    return position;
  }

  size_t Append(const std::vector<uint8_t>& bytes) {
    const size_t position = Grow(bytes.size());
    std::ranges::copy(bytes, file_.begin() + position);
    return position;
  }

  template <class T>
  void Put(size_t position, T value) {
    std::memcpy(&file_[position], &value, sizeof(T));
  }

  std::vector<uint8_t> file_;
};

}  // namespace

int64_t Field::Get(size_t index) const {
  if (index >= size()) return 0;
  uint64_t bits = 0;
  std::memcpy(&bits, &bytes[index * info->width], info->width);
  const int unused = 64 - 8 * info->width;
  return info->width == 1 ? bits : static_cast<int64_t>(bits << unused) >> unused;
}

void Field::Set(int64_t value, size_t index) {
  is_present = true;
  bytes.resize(std::max(bytes.size(), (index + 1) * info->width));
  std::memcpy(&bytes[index * info->width], &value, info->width);
}

Table::Table(int type) {
  fields.reserve(kSchema[type].size());
  for (const FieldInfo& info : kSchema[type]) fields.push_back({&info});
}

Field& Table::operator[](std::string_view name) {
  for (Field& field : fields) {
    if (field.info->name == name) return field;
  }
  std::abort();
}

Table& Table::Add(std::string_view name) {
  Field& field = (*this)[name];
  field.is_present = true;
  return field.tables.emplace_back(field.info->types[0]);
}

std::optional<Table> ParseModel(std::span<const uint8_t> file) {
  try {
    return Parser(file).Parse(0, 0);
  } catch (const Damaged&) {
    return std::nullopt;
  }
}

std::vector<uint8_t> WriteModel(const Table& model) { return Writer().Write(model); }

}  // namespace hardening
