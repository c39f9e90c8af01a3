// The little of the Java Native Interface that the bindings use, so that they need no jni.h.
#pragma once

#include <stdint.h>

namespace tftrim::jni {

using Boolean = uint8_t;
using Int = int32_t;
using Long = int64_t;
using Object = struct OpaqueObject*;

struct Env;

// The JNI specification fixes each function's place in this table.
struct Functions {
  void* unused[229];
  Object (*NewDirectByteBuffer)(Env* env, void* address, Long capacity);
  void* (*GetDirectBufferAddress)(Env* env, Object buffer);
  Long (*GetDirectBufferCapacity)(Env* env, Object buffer);
};

struct Env {
  const Functions* functions;
};

}  // namespace tftrim::jni
