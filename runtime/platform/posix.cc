// Files and logging on Android, Linux and Apple's systems.
#ifndef _WIN32

#include "platform/libc.h"
#include "platform/platform.h"

namespace {

struct Span {  // struct iovec
  const void* data;
  size_t size;
};

#ifdef __APPLE__
constexpr int kOpenNonBlocking = 0x4;
constexpr int kOpenCloseOnExec = 0x1000000;
#else
constexpr int kOpenNonBlocking = 0x800;
constexpr int kOpenCloseOnExec = 0x80000;
#endif
constexpr int kOpenReadOnly = 0;
constexpr int kSeekEnd = 2;
constexpr int kProtectRead = 1;
constexpr int kMapPrivate = 2;
constexpr intptr_t kMapFailed = -1;
constexpr int kStandardError = 2;

}  // namespace

// off_t is a long on each of these systems.
extern "C" {
int open(const char* path, int flags, ...);
int close(int descriptor);
long lseek(int descriptor, long offset, int origin);
void* mmap(void* address, size_t bytes, int protection, int flags, int descriptor, long offset);
int munmap(const void* address, size_t bytes);
long writev(int descriptor, const Span* spans, int count);
void syslog(int priority, const char* format, ...);
}

namespace tftrim::platform {

bool MapFile(const char* path, MappedFile* file) {
  // Without kOpenNonBlocking, a named pipe would wait for a writer.
  const int descriptor = open(path, kOpenReadOnly | kOpenNonBlocking | kOpenCloseOnExec);
  if (descriptor < 0) return false;
  // Not fstat, which an iOS app would have to declare in its privacy manifest.
  const long size = lseek(descriptor, 0, kSeekEnd);
  void* const data = size > 0 ? mmap(nullptr, size, kProtectRead, kMapPrivate, descriptor, 0)
                              : reinterpret_cast<void*>(kMapFailed);
  close(descriptor);
  if (reinterpret_cast<intptr_t>(data) == kMapFailed) return false;
  *file = {static_cast<const uint8_t*>(data), static_cast<size_t>(size)};
  return true;
}

void UnmapFile(const MappedFile& file) { munmap(file.data, file.size); }

void Log(const char* line) {
  // One call, so that lines from two threads do not mix.
  const Span spans[] = {{line, strlen(line)}, {"\n", 1}};
  writev(kStandardError, spans, 2);
#ifdef __ANDROID__
  // An app's standard error goes nowhere. Bionic's syslog writes to logcat, with no need of liblog.
  constexpr int kPriorityError = 3;
  syslog(kPriorityError, "%s", line);
#endif
}

}  // namespace tftrim::platform

#endif  // _WIN32
