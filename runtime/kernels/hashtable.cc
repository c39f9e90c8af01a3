// Tables between strings and int64, such as a vocabulary, that are filled once and then only read.
#include "kernels/kernel.h"
#include "kernels/support/algorithms/sort.h"
#include "kernels/support/movement/strings.h"
#include "kernels/support/state/resources.h"

namespace tftrim {
namespace {

Status RequireSound(const Node& node, const Tensor& tensor) {
  return tensor.type == kTfLiteString ? RequireStrings(node, tensor) : kTfLiteOk;
}

Text BytesAt(const Tensor& tensor, int index) {
  if (tensor.type == kTfLiteString) return StringAt(tensor, index);
  return {tensor.data.raw_const + index * sizeof(i64), sizeof(i64)};
}

// Any total order serves. This one seldom reads the bytes.
int Compare(Text a, Text b) {
  return a.size != b.size ? a.size - b.size : memcmp(a.data, b.data, a.size);
}

// Searched by bisection, so that no choice of keys makes it slow.
struct Table : Resource {
  static constexpr int kKind = kTableResource;

  Text key(int entry) const { return BytesAt(keys.tensor, entry); }

  Status Fill(const Node& node, const Tensor& new_keys, const Tensor& new_values) {
    TFTRIM_TRY(keys.Assign(node, memory, new_keys));
    TFTRIM_TRY(values.Assign(node, memory, new_values));
    const int count = new_keys.count();
    TFTRIM_TRY(node.subgraph().interpreter->Allocate(order.data, count));
    const Span<int> all{order.data, count};
    for (int i = 0; i < count; ++i) all[i] = i;
    Sort(all, [&](int a, int b) {
      const int difference = Compare(key(a), key(b));
      return difference ? difference < 0 : a < b;
    });
    // Of equal keys the first counts.
    for (const int entry : all) {
      if (order.size && SameText(key(order[order.size - 1]), key(entry))) continue;
      order[order.size++] = entry;
    }
    return kTfLiteOk;
  }

  // `fallback` if the key is missing.
  Text Find(Text wanted, Text fallback) const {
    for (int low = 0, high = order.size; low < high;) {
      const int middle = low + (high - low) / 2;
      const int difference = Compare(key(order[middle]), wanted);
      if (difference == 0) return BytesAt(values.tensor, order[middle]);
      if (difference < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return fallback;
  }

  bool is_filled() const { return order.data != nullptr; }

  StoredTensor keys;
  StoredTensor values;
  Span<int> order;
};

struct Hashtable {
  static Status Prepare(Node& node) { return node.ResizeOutput(0, Shape{1, {1}}); }

  static Status Invoke(Node& node) {
    node.output(0).data.i32[0] = node.params<TfLiteHashtableParams>().table_id;
    return kTfLiteOk;
  }
};

struct TableUser {
  static constexpr int kTraits = kStateful;
  Table* table;
};

// As in TensorFlow Lite, a table ignores every import after its first.
struct Import : TableUser {
  static Status Prepare(Node& node) {
    TFTRIM_REQUIRE(node, node.input(1).shape() == node.input(2).shape(),
                   "keys and values need the same shape");
    return kTfLiteOk;
  }

  Status Invoke(Node& node) {
    TFTRIM_TRY(OpenResource(node, table));
    if (table->is_filled()) return kTfLiteOk;
    TFTRIM_TRY(RequireSound(node, node.input(1)));
    TFTRIM_TRY(RequireSound(node, node.input(2)));
    return table->Fill(node, node.input(1), node.input(2));
  }
};

struct Find : TableUser {
  static Status Prepare(Node& node) {
    TFTRIM_REQUIRE(node, node.input(2).count() > 0, "it needs a default value");
    return node.ResizeOutput(0, node.input(1).shape());
  }

  Status Invoke(Node& node) {
    const Tensor& keys = node.input(1);
    TFTRIM_TRY(OpenResource(node, table));
    TFTRIM_REQUIRE(node, table->is_filled(), "the table must be imported first");
    TFTRIM_REQUIRE(node, table->keys.tensor.type == keys.type, "the table's keys are %s",
                   TypeName(table->keys.tensor.type));
    TFTRIM_TRY(RequireSound(node, keys));
    TFTRIM_TRY(RequireSound(node, node.input(2)));
    const Text fallback = BytesAt(node.input(2), 0);
    const auto value_at = [&](int i) { return table->Find(BytesAt(keys, i), fallback); };
    if (node.output(0).type == kTfLiteString) return WriteStrings(node, 0, value_at);
    i64* output = node.output(0).as<i64>();
    for (int i = 0, count = keys.count(); i < count; ++i) output[i] = Load<i64>(value_at(i).data);
    return kTfLiteOk;
  }
};

struct Size : TableUser {
  static Status Prepare(Node& node) { return node.ResizeOutput(0, Shape{1, {1}}); }

  Status Invoke(Node& node) {
    TFTRIM_TRY(OpenResource(node, table));
    node.output(0).data.i64[0] = table->order.size;
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_hashtable) {
  TFTRIM_KERNEL(HASHTABLE, 1, "-> T", (resource), Hashtable);
  TFTRIM_KERNEL(HASHTABLE_IMPORT, 1, "resource, T, i64 ->", (str), Import);
  TFTRIM_KERNEL(HASHTABLE_IMPORT, 1, "resource, T, str ->", (i64), Import);
  TFTRIM_KERNEL(HASHTABLE_FIND, 1, "resource, T, i64 -> i64", (str), Find);
  TFTRIM_KERNEL(HASHTABLE_FIND, 1, "resource, T, str -> str", (i64), Find);
  TFTRIM_KERNEL(HASHTABLE_SIZE, 1, "T -> i64", (resource), Size);
}

}  // namespace tftrim
