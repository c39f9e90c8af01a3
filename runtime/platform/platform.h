// Everything that the runtime asks of an operating system, apart from the C functions in libc.h.
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace tftrim::platform {

// Null on failure. The memory is aligned for any scalar, and is not cleared.
void* AllocateMemory(size_t bytes);
void ReleaseMemory(void* memory);

struct MappedFile {
  const uint8_t* data;
  size_t size;
};

// Maps a whole file, read-only. `path` is UTF-8. Fails for a missing or empty file.
bool MapFile(const char* path, MappedFile* file);
void UnmapFile(const MappedFile& file);
// Frees the whole pages in a part of a mapped file. They come back from the file if they are read.
void DropMappedPages(const void* begin, size_t bytes);

// Writes one line to where a developer looks for errors. `line` has no newline.
void Log(const char* line);

// The TftrimCpuFeature bits (tftrim/checking.h) that both the processor and the system support.
uint32_t CpuFeatures();

}  // namespace tftrim::platform
