// The runner's system calls on Linux, Android and Apple's systems.
#include "runner/os.h"

extern "C" {
void* dlopen(const char* path, int flags);
void* dlsym(void* library, const char* name);
char* dlerror();
unsigned alarm(unsigned seconds);
int atoi(const char* text);
int chdir(const char* path);
long write(int descriptor, const void* data, size_t size);
int vsnprintf(char* text, size_t size, const char* format, va_list arguments);
[[noreturn]] void _exit(int status);
}

namespace runner {
namespace {

unsigned patience_seconds;

void Print(const char* text) { write(2, text, strlen(text)); }

}  // namespace

void ExitOnCrash() {}  // As processes here already do.

void TakeDeviceArguments(int count, char** arguments) {
  if (count != 3) return;
  if (chdir(arguments[1]) != 0) Die("cannot enter ", arguments[1]);
  patience_seconds = atoi(arguments[2]);
  NoteProgress();
}

void NoteProgress() {
  if (patience_seconds == 0) return;
  alarm(patience_seconds);
  Print("\n");
}

void* OpenLibrary(const char* path) {
  constexpr int kBindNow = 2;
  void* library = dlopen(path, kBindNow);
  if (!library) Die("cannot load the library: ", dlerror());
  return library;
}

void* FindSymbol(void* library, const char* name) {
  void* address = dlsym(library, name);
  if (!address) Die("the library does not export ", name);
  return address;
}

void FormatMessage(char* text, size_t size, const char* format, va_list arguments) {
#if defined(RUNNER_HOSTS_APPLE_CODE) && defined(__aarch64__)
  // Apple's va_list is a pointer to 8-byte stack slots. Linux's is a record, passed by address, so
  // that address is Apple's pointer. A record with no registers left reads the same slots.
  struct {
    void* stack;
    void* integer_registers = nullptr;
    void* vector_registers = nullptr;
    int integer_offset = 0;
    int vector_offset = 0;
  } record = {&arguments};
  vsnprintf(text, size, format, __builtin_bit_cast(va_list, record));
#else
  vsnprintf(text, size, format, arguments);
#endif
}

void Die(const char* reason, const char* detail) {
  Print(reason);
  Print(detail);
  Print("\n");
  _exit(1);
}

}  // namespace runner
