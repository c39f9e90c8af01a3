#include "platform/platform.h"

extern "C" {
void* malloc(size_t bytes);
void free(void* memory);
}

namespace tftrim::platform {

// malloc(0) may return null, which would look like a failure.
void* AllocateMemory(size_t bytes) { return malloc(bytes != 0 ? bytes : 1); }

void ReleaseMemory(void* memory) { free(memory); }

}  // namespace tftrim::platform
