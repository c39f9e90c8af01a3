#include "platform/platform.h"

extern "C" {
void* malloc(size_t bytes);
void free(void* memory);
int madvise(void* address, size_t bytes, int advice);
}

namespace tftrim::platform {
namespace {

// The runtime writes what it allocates at once, and one call maps the pages for less than a fault
// each. Kernels before Linux 5.14 refuse the advice, which does no harm.
void MapPagesAhead([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  constexpr int kPopulateWrite = 23;
  constexpr size_t kLargestPage = 16 << 10, kLeast = 3 * kLargestPage, kMost = 64 << 20;
  if (bytes < kLeast || bytes > kMost) return;
  const size_t skipped = -reinterpret_cast<uintptr_t>(memory) % kLargestPage;
  madvise(static_cast<char*>(memory) + skipped, bytes - skipped, kPopulateWrite);
#endif
}

}  // namespace

void* AllocateMemory(size_t bytes) {
  // malloc(0) may return null, which would look like a failure.
  void* memory = malloc(bytes != 0 ? bytes : 1);
  if (memory) MapPagesAhead(memory, bytes);
  return memory;
}

void ReleaseMemory(void* memory) { free(memory); }

}  // namespace tftrim::platform
