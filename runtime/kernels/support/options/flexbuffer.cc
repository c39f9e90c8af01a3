#include "kernels/support/options/flexbuffer.h"

#include "kernels/support/numbers/range.h"

namespace tftrim {
namespace {

// A packed type has one of these in its high 6 bits, and the width of what it points to below.
enum Type {
  kInt = 1,
  kUnsigned = 2,
  kFloat = 3,
  kString = 5,
  kIndirectInt = 6,
  kIndirectFloat = 8,
  kMap = 9,
  kBool = 26,
};

int WidthOf(int packed_type) { return 1 << (packed_type & 3); }

}  // namespace

bool CustomOptions::Has(const char* key) const {
  double ignored;
  return ReadNumber(Find(key), ignored);
}

int32_t CustomOptions::Integer(const char* key, int32_t fallback) const {
  return TruncateSaturating<int32_t>(Real(key, fallback));
}

double CustomOptions::Real(const char* key, double fallback) const {
  double value;
  return ReadNumber(Find(key), value) ? value : fallback;
}

bool CustomOptions::HasText(const char* key, const char* text) const {
  const Entry entry = Find(key);
  return entry.packed_type >> 2 == kString && HoldsText(Follow(entry.position, entry.width), text);
}

uint64_t CustomOptions::Unsigned(uint64_t position, uint64_t width) const {
  uint64_t value = 0;
  if (width <= sizeof value && position < size_ && width <= size_ - position) {
    memcpy(&value, data_ + position, width);
  }
  return value;
}

bool CustomOptions::HoldsText(uint64_t position, const char* text) const {
  const size_t bytes = strlen(text) + 1;
  return position < size_ && bytes <= size_ - position && !memcmp(data_ + position, text, bytes);
}

// The buffer ends with the root's offset, type and width. A map's values are preceded by the offset
// of its keys, their width and their count, and are followed by a byte of type for each.
CustomOptions::Entry CustomOptions::Find(const char* key) const {
  const uint64_t root_width = Unsigned(size_ - 1, 1);
  const int root_type = static_cast<int>(Unsigned(size_ - 2, 1));
  if (root_type >> 2 != kMap) return {};
  const int width = WidthOf(root_type);
  const uint64_t values = Follow(size_ - 2 - root_width, root_width);
  const uint64_t keys = Follow(values - 3 * width, width);
  const uint64_t key_width = Unsigned(values - 2 * width, width);
  const uint64_t count = Min(Unsigned(values - width, width), size_);
  for (uint64_t i = 0; i < count; ++i) {
    if (!HoldsText(Follow(keys + i * key_width, key_width), key)) continue;
    const int packed_type = static_cast<int>(Unsigned(values + count * width + i, 1));
    return {values + i * width, width, packed_type};
  }
  return {};
}

bool CustomOptions::ReadNumber(Entry entry, double& value) const {
  auto [position, width, packed_type] = entry;
  int type = packed_type >> 2;
  if (type >= kIndirectInt && type <= kIndirectFloat) {
    position = Follow(position, width);
    width = WidthOf(packed_type);
    type += kInt - kIndirectInt;
  }
  const uint64_t bits = Unsigned(position, width);
  const int unused_bits = 64 - 8 * width;
  switch (type) {
    case kInt:
      value = static_cast<double>(static_cast<int64_t>(bits << unused_bits) >> unused_bits);
      return true;
    case kUnsigned:
    case kBool:
      value = static_cast<double>(bits);
      return true;
    case kFloat:
      value = width == sizeof(double) ? Load<double>(&bits) : Load<float>(&bits);
      return true;
    default:
      return false;
  }
}

}  // namespace tftrim
