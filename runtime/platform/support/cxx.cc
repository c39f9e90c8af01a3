// What a C++ compiler refers to for `new`, `delete` and virtual functions in an app's own sources.
// The static library leaves these out, in favour of the program's own C++ library.
#include <stddef.h>

extern "C" {
void* malloc(size_t bytes);
void free(void* memory);

[[noreturn]] void __cxa_pure_virtual() { __builtin_trap(); }
[[noreturn]] void _purecall() { __builtin_trap(); }
}

// Weak, so that an app may replace any of them.
[[gnu::weak]] void* operator new(size_t bytes) {
  void* const memory = malloc(bytes != 0 ? bytes : 1);
  if (memory == nullptr) __builtin_trap();  // There are no exceptions to throw.
  return memory;
}
[[gnu::weak]] void* operator new[](size_t bytes) { return operator new(bytes); }
[[gnu::weak]] void operator delete(void* memory) noexcept { free(memory); }
[[gnu::weak]] void operator delete(void* memory, size_t) noexcept { operator delete(memory); }
[[gnu::weak]] void operator delete[](void* memory) noexcept { operator delete(memory); }
[[gnu::weak]] void operator delete[](void* memory, size_t) noexcept { operator delete[](memory); }
