#include "platform/platform.h"

extern "C" {
void* malloc(size_t bytes);
void free(void* memory);
int madvise(void* address, size_t bytes, int advice);
}

namespace tftrim::platform {
namespace {

[[maybe_unused]] constexpr size_t kLargestPage = 16 << 10;

// For the whole pages in the range. A kernel that refuses the advice does no harm.
void Advise([[maybe_unused]] const void* begin, [[maybe_unused]] size_t bytes,
            [[maybe_unused]] int advice) {
#ifdef __linux__
  if (bytes < 3 * kLargestPage) return;
  const uintptr_t address = reinterpret_cast<uintptr_t>(begin), skipped = -address % kLargestPage;
  madvise(reinterpret_cast<void*>(address + skipped), (bytes - skipped) & -kLargestPage, advice);
#endif
}

}  // namespace

void* AllocateMemory(size_t bytes) {
  // malloc(0) may return null, which would look like a failure.
  void* memory = malloc(bytes != 0 ? bytes : 1);
  // The runtime writes what it allocates at once, and one call maps the pages for less than a fault
  // each.
  constexpr int kPopulateWrite = 23;
  constexpr size_t kMostPopulated = 64 << 20;
  if (memory && bytes <= kMostPopulated) Advise(memory, bytes, kPopulateWrite);
  return memory;
}

void DropMappedPages(const void* begin, size_t bytes) {
  constexpr int kDontNeed = 4;
  Advise(begin, bytes, kDontNeed);
}

void ReleaseMemory(void* memory) { free(memory); }

}  // namespace tftrim::platform
