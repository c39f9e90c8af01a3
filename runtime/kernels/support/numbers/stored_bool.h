// A model or a caller may store any byte in a bool, and loading one above 1 as a bool is undefined.
#pragma once

#include "kernels/support/numbers/element_types.h"

namespace tftrim {

template <class T>
struct StorageOf {
  using Type = T;
};

template <>
struct StorageOf<bool> {
  using Type = u8;
};

// The type through which to read an input's elements. It converts to T.
template <class T>
using Stored = StorageOf<T>::Type;

}  // namespace tftrim
