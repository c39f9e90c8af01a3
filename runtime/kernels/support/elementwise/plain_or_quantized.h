// For types such as int16, which hold plain integers in some models and quantized ones in others.
#pragma once

#include "core/node.h"

namespace tftrim {

// Runs one of two kernel classes, by whether the first input is quantized.
template <class Plain, class Quantized>
struct PlainOrQuantized {
  static constexpr int kTraits = Plain::kTraits & Quantized::kTraits;

  Status Prepare(Node& node) {
    return node.input(0).affine() ? quantized.Prepare(node) : plain.Prepare(node);
  }
  Status Invoke(Node& node) {
    return node.input(0).affine() ? quantized.Invoke(node) : plain.Invoke(node);
  }

  Plain plain;
  Quantized quantized;
};

}  // namespace tftrim
