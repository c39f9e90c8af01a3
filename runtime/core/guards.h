// AddressSanitizer sees only the ends of an allocation, and tensors lie side by side in one. A
// build with TFTRIM_GUARD_TENSORS keeps them apart and forbids the bytes between: see
// tools/hardening.
#pragma once

#include "core/memory.h"

#ifdef TFTRIM_GUARD_TENSORS
extern "C" void __asan_poison_memory_region(const volatile void* begin, size_t bytes);
extern "C" void __asan_unpoison_memory_region(const volatile void* begin, size_t bytes);
#endif

namespace tftrim {

#ifdef TFTRIM_GUARD_TENSORS
inline constexpr size_t kGuardBytes = 16 * kAlignment;

// Only the system's heap lifts the ban when memory is released.
inline void Forbid(const Allocator& owner, const uint8_t* begin, size_t bytes) {
  if (!owner.heap) __asan_poison_memory_region(begin, bytes);
}
inline void Permit(const uint8_t* begin, size_t bytes) {
  __asan_unpoison_memory_region(begin, bytes);
}
#else
inline constexpr size_t kGuardBytes = 0;

inline void Forbid(const Allocator&, const uint8_t*, size_t) {}
inline void Permit(const uint8_t*, size_t) {}
#endif

}  // namespace tftrim
