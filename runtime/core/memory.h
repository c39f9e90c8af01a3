// All of an interpreter's memory comes through one allocator, which can fail.
#pragma once

#include "core/base.h"

namespace tftrim {

// A cache line, and the widest vector.
inline constexpr size_t kAlignment = 64;

// Stands in for the system's heap.
struct Heap {
  void* (*allocate)(Heap& heap, size_t bytes);
  void (*release)(Heap& heap, void* memory);
};

// Null until a Heap exists. Gives the one that holds an address, or null.
extern Heap* (*find_heap)(const void* address);

struct Allocator {
  // For what is handed over without its interpreter, such as a tensor.
  static Allocator Holding(const void* address);

  // Aligned for any scalar and not cleared. Null on failure.
  void* Allocate(size_t bytes) const;
  // Takes null too.
  void Release(void* memory) const;

  Heap* heap;  // null for the system's
};

// Blocks that are released together. A zeroed pool is an empty one.
class Pool {
 public:
  // Not cleared. Blocks of kAlignment bytes or more are aligned to that. Null on failure.
  void* Allocate(const Allocator& allocator, size_t bytes);
  void* AllocateZeroed(const Allocator& allocator, size_t bytes);
  void Release(const Allocator& allocator);

 private:
  struct alignas(16) Block {
    Block* next;
  };

  Block* first_;
};

}  // namespace tftrim
