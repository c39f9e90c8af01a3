// All of an interpreter's memory comes through one allocator, which can fail.
#pragma once

#include "core/errors.h"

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

// Counts what grows with the model: an interpreter's pools and its tensors on the heap. Systems
// grant more memory than they have, so a failing allocation is no limit.
struct Budget {
  // False after reporting that the limit is too low.
  bool Take(size_t bytes);

  size_t limit;
  size_t taken;
  const ErrorReporter* errors;
};

struct Allocator {
  // For what is handed over without its interpreter, such as a tensor.
  static Allocator Holding(const void* address);

  // Aligned for any scalar and not cleared. Null on failure.
  void* Allocate(size_t bytes) const;
  // Takes null too.
  void Release(void* memory) const;

  Heap* heap;  // null for the system's
  Budget* budget = nullptr;
};

// Blocks that are released together, from an allocator with a budget. A zeroed pool is empty.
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
  size_t bytes_;
};

}  // namespace tftrim
