// The runner's system calls on Windows.
#include <stdint.h>

#include "runner/os.h"

struct ExceptionPointers {
  const uint32_t* code;  // The first field of EXCEPTION_RECORD.
};

extern "C" {
void* LoadLibraryA(const char* path);
void* GetProcAddress(void* library, const char* name);
void* SetUnhandledExceptionFilter(long (*filter)(const ExceptionPointers*));
unsigned SetErrorMode(unsigned mode);
[[noreturn]] void ExitProcess(unsigned status);
int _write(int descriptor, const void* data, unsigned size);
int __stdio_common_vsprintf(uint64_t options, char* text, size_t size, const char* format,
                            void* locale, va_list arguments);
}

namespace runner {

// Windows is never a device.
void TakeDeviceArguments(int, char**) {}
void NoteProgress() {}

void* OpenLibrary(const char* path) {
  void* library = LoadLibraryA(path);
  if (!library) Die("cannot load the library: ", path);
  return library;
}

void* FindSymbol(void* library, const char* name) {
  void* address = GetProcAddress(library, name);
  if (!address) Die("the library does not export ", name);
  return address;
}

void FormatMessage(char* text, size_t size, const char* format, va_list arguments) {
  constexpr uint64_t kAsStandardSnprintf = 2;
  __stdio_common_vsprintf(kAsStandardSnprintf, text, size, format, nullptr, arguments);
}

void Die(const char* reason, const char* detail) {
  _write(2, reason, strlen(reason));
  _write(2, detail, strlen(detail));
  ExitProcess(1);
}

namespace {

void Print(const char* format, ...) {
  char text[64];
  va_list arguments;
  va_start(arguments, format);
  FormatMessage(text, sizeof(text), format, arguments);
  va_end(arguments);
  _write(2, text, strlen(text));
}

long ReportAndExit(const ExceptionPointers* exception) {
  Print("unhandled exception 0x%08X\n", *exception->code);
  ExitProcess(*exception->code);
}

}  // namespace

void ExitOnCrash() {
  constexpr unsigned kNoErrorWindows = 0x8003;
  SetErrorMode(kNoErrorWindows);
  SetUnhandledExceptionFilter(ReportAndExit);
}

}  // namespace runner
