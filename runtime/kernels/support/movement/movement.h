// Kernel classes for ops that move elements without looking at them.
//
// Such an op is a class with `Prepare(node)` and `Move(node, operands)`, registered as
// `Movement<T, Op>`. All types of a fixed size share one copy of its code.
#pragma once

#include "kernels/support/movement/indices.h"
#include "kernels/support/movement/strided_copy.h"
#include "kernels/support/movement/strings.h"
#include "kernels/support/numbers/packed.h"

namespace tftrim {

// The node's tensors of the moved type, as arrays of elements of one size.
struct Operands {
  const u8* input(int index) const { return staged ? staged[index] : node.input(index).as<u8>(); }
  u8* output(int index) const {
    return staged ? staged[node.input_count() + index] : node.output(index).as<u8>();
  }
  size_t Bytes(size_t count) const { return count * element_bytes; }

  // Sets all of output 0 to one element.
  void FillOutput(const u8* element) const {
    FillWith(element, element_bytes, output(0), Bytes(node.output(0).count()));
  }
  // Copies input 0 to output 0, which has its shape.
  void CopyInput() const { memcpy(output(0), input(0), Bytes(node.output(0).count())); }

  const Node& node;
  int element_bytes;
  u8* const* staged;
};

// For an op whose Prepare can plan one copy from its first input to its output.
struct OneCopy {
  Status Move(Node&, const Operands& data) const {
    copy.Run(data.input(0), data.output(0), data.element_bytes);
    return kTfLiteOk;
  }

  StridedCopy copy;
};

template <class Op>
struct DirectMovement : Op {
  Status Invoke(Node& node) {
    return Op::Move(node, {node, ElementBits(node.output(0).type) / 8, nullptr});
  }
};

// How the elements of a type with no fixed size in bytes are unpacked and packed.
template <class T>
struct Staging {
  using Element = i8;

  static Status Unpack(const Node&, const Tensor& input, Element* elements) {
    for (int i = 0, count = input.count(); i < count; ++i) {
      elements[i] = Packed<T>::At(input.as<u8>(), i);
    }
    return kTfLiteOk;
  }

  static Status Pack(Node& node, int index, const Element* elements) {
    Tensor& output = node.output(index);
    for (int i = 0, count = output.count(); i < count; ++i) {
      Packed<T>::Append(output.as<u8>(), i, elements[i]);
    }
    return kTfLiteOk;
  }
};

template <>
struct Staging<str> {
  using Element = Text;

  static Status Unpack(const Node& node, const Tensor& input, Element* elements) {
    TFTRIM_TRY(RequireStrings(node, input));
    for (int i = 0, count = input.count(); i < count; ++i) elements[i] = StringAt(input, i);
    return kTfLiteOk;
  }

  static Status Pack(Node& node, int index, const Element* elements) {
    return WriteStrings(node, index, [=](int i) { return elements[i]; });
  }
};

// Runs the op on unpacked copies of its tensors of type T.
template <class T, class Op>
struct StagedMovement {
  using Element = Staging<T>::Element;

  Status Prepare(Node& node) {
    TFTRIM_TRY(op.Prepare(node));
    const int inputs = node.input_count(), tensors = inputs + node.output_count();
    TFTRIM_TRY(node.Allocate(staged, tensors));
    for (int i = 0; i < tensors; ++i) {
      const Tensor* tensor = i < inputs ? node.optional_input(i) : &node.output(i - inputs);
      if (!tensor || tensor->type != kTypeOf<T>) continue;
      TFTRIM_TRY(node.Allocate(staged[i], SizeProduct(tensor->count(), sizeof(Element))));
    }
    return kTfLiteOk;
  }

  Status Invoke(Node& node) {
    const int inputs = node.input_count();
    for (int i = 0; i < inputs; ++i) {
      if (staged[i]) TFTRIM_TRY(Staging<T>::Unpack(node, node.input(i), elements(i)));
    }
    // A node with a string output runs even when that is empty.
    bool has_work = false;
    for (int i = 0; i < node.output_count(); ++i) has_work |= node.output(i).count() > 0;
    if (has_work) TFTRIM_TRY(op.Move(node, {node, sizeof(Element), staged}));
    for (int i = 0; i < node.output_count(); ++i) {
      TFTRIM_TRY(Staging<T>::Pack(node, i, elements(inputs + i)));
    }
    return kTfLiteOk;
  }

  Element* elements(int index) const { return reinterpret_cast<Element*>(staged[index]); }

  Op op;
  u8** staged;
};

template <class T, class Op>
auto ChooseMovement() {
  if constexpr (kSame<T, str> || kIsPacked<T>) {
    return StagedMovement<T, Op>{};
  } else {
    return DirectMovement<Op>{};
  }
}

template <class T, class Op>
using Movement = decltype(ChooseMovement<T, Op>());

// Moves one run to or from a place that an index chose. Those of one element are the common ones.
inline void CopyRun(const u8* from, u8* to, size_t bytes) {
  if (bytes == 4) {
    memcpy(to, from, 4);
  } else if (bytes == 1) {
    *to = *from;
  } else {
    memcpy(to, from, bytes);
  }
}

}  // namespace tftrim
