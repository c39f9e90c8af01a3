// What the runner takes from the system that it runs on: glibc, bionic, the UCRT or libSystem.
#pragma once

#include <stdarg.h>
#include <stddef.h>

struct File;

extern "C" {
File* fopen(const char* path, const char* mode);
size_t fread(void* data, size_t size, size_t count, File* file);
size_t fwrite(const void* data, size_t size, size_t count, File* file);
int fseek(File* file, long offset, int origin);
long ftell(File* file);
int fflush(File* file);
int fclose(File* file);
void* malloc(size_t size);
void free(void* block);
void* memcpy(void* to, const void* from, size_t size);
size_t strlen(const char* text);
}

namespace runner {

// Keeps a crash from opening a debugger's window and waiting there.
void ExitOnCrash();

// On a device the checker can neither choose the working folder nor end the process, so it gives
// two arguments: that folder, and the seconds without progress after which an alarm ends it.
void TakeDeviceArguments(int count, char** arguments);

// Given those arguments, it puts the alarm off, and prints an empty line for the checker to see.
void NoteProgress();

// These two end the process, with the reason, if they fail.
void* OpenLibrary(const char* path);
void* FindSymbol(void* library, const char* name);

// `arguments` comes from the library under test, and so follows the target's calling convention.
void FormatMessage(char* text, size_t size, const char* format, va_list arguments);

// Prints the reason to the standard error and ends the process.
[[noreturn]] void Die(const char* reason, const char* detail = "");

}  // namespace runner
