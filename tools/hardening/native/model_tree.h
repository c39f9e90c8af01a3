// A model as a tree that can be edited in any way, valid or not, and written out again.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace hardening {

enum class Kind { kScalar, kScalars, kString, kTable, kTables, kUnion };

struct FieldInfo {
  std::string_view name;
  int slot;
  Kind kind;
  int width;  // of a number
  bool is_float;
  // Its table's place in the schema. A union has one for each value of the field before it.
  std::span<const int> types;
};

struct Table;

struct Field {
  // Of numbers.
  size_t size() const { return bytes.size() / info->width; }
  int64_t Get(size_t index = 0) const;
  void Set(int64_t value, size_t index = 0);
  void Append(int64_t value) { Set(value, size()); }

  const FieldInfo* info;
  bool is_present = false;
  std::vector<uint8_t> bytes;
  std::vector<Table> tables;
};

struct Table {
  // With no field present.
  explicit Table(int type);

  Field& operator[](std::string_view name);
  // Adds a table to a field that holds one or more.
  Table& Add(std::string_view name);

  std::vector<Field> fields;
};

// Nothing for a file that is damaged, or whose shared parts unfold to too much.
std::optional<Table> ParseModel(std::span<const uint8_t> file);
std::vector<uint8_t> WriteModel(const Table& model);

}  // namespace hardening
