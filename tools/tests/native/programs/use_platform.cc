// Ends with 0, or with the number of the first line whose expectation fails.
#include "platform/libc.h"
#include "platform/platform.h"

#define EXPECT(condition) \
  if (!(condition)) return __LINE__

using namespace tftrim::platform;

namespace {

int Files() {
  MappedFile file{};
  EXPECT(MapFile(FOLDER "/mod\u00e8le \u6a21\u578b.bin", &file));
  EXPECT(file.size == 70000 && !memcmp(file.data + file.size - 4, "tail", 4));
  UnmapFile(file);
  EXPECT(!MapFile(FOLDER "/empty.bin", &file));
  EXPECT(!MapFile(FOLDER "/absent.bin", &file));
  EXPECT(!MapFile(FOLDER, &file));
  return 0;
}

int Memory() {
  void* const nothing = AllocateMemory(0);
  EXPECT(nothing != nullptr);
  ReleaseMemory(nothing);
  EXPECT(AllocateMemory(SIZE_MAX - 65536) == nullptr);
  return 0;
}

// On Windows this goes through __chkstk, which must keep the arguments.
[[gnu::noinline]] int LargeFrame(int first, int second) {
  volatile char frame[300000];
  frame[0] = first;
  frame[sizeof(frame) - 1] = second;
  return frame[0] - frame[sizeof(frame) - 1];
}

int Stack() {
  volatile int five = 5;
  EXPECT(LargeFrame(five, five - 2) == 2);
  return 0;
}

}  // namespace

extern "C" int main(int, char**) {
#ifdef REPORT_FEATURES
  return CpuFeatures();
#else
  Log("a line from the platform's test");
  int (*const checks[])() = {Files, Memory, Stack};
  for (const auto check : checks) {
    if (const int line = check()) return line;
  }
  return 0;
#endif
}
