// Files and logging on Windows.
#ifdef _WIN32

#include "platform/libc.h"
#include "platform/platform.h"

using Handle = void*;

extern "C" {
__declspec(dllimport) int MultiByteToWideChar(unsigned code_page, uint32_t flags, const char* text,
                                              int bytes, wchar_t* wide, int capacity);
__declspec(dllimport) Handle CreateFileW(const wchar_t* path, uint32_t access, uint32_t sharing,
                                         void* security, uint32_t disposition, uint32_t flags,
                                         Handle prototype);
__declspec(dllimport) int GetFileSizeEx(Handle file, int64_t* size);
__declspec(dllimport) Handle CreateFileMappingW(Handle file, void* security, uint32_t protection,
                                                uint32_t size_high, uint32_t size_low,
                                                const wchar_t* name);
__declspec(dllimport) void* MapViewOfFile(Handle mapping, uint32_t access, uint32_t offset_high,
                                          uint32_t offset_low, size_t bytes);
__declspec(dllimport) int UnmapViewOfFile(const void* view);
__declspec(dllimport) int CloseHandle(Handle handle);
__declspec(dllimport) Handle GetStdHandle(int32_t which);
__declspec(dllimport) int WriteFile(Handle file, const void* data, uint32_t bytes,
                                    uint32_t* written, void* overlapped);
__declspec(dllimport) void OutputDebugStringA(const char* text);
}

namespace tftrim::platform {
namespace {

constexpr unsigned kUtf8 = 65001;
constexpr uint32_t kRefuseInvalidCharacters = 8;
constexpr int kUpToTerminator = -1;
constexpr uint32_t kGenericRead = 0x80000000;
constexpr uint32_t kShareReadAndDelete = 1 | 4;
constexpr uint32_t kOpenExisting = 3;
constexpr uint32_t kPageReadOnly = 2;
constexpr uint32_t kFileMapRead = 4;
constexpr intptr_t kInvalidHandle = -1;
constexpr int32_t kStandardError = -12;

// Null on failure.
Handle OpenToRead(const char* path) {
  const int length =
      MultiByteToWideChar(kUtf8, kRefuseInvalidCharacters, path, kUpToTerminator, nullptr, 0);
  if (length <= 0) return nullptr;
  auto* const wide = static_cast<wchar_t*>(AllocateMemory(length * sizeof(wchar_t)));
  if (wide == nullptr) return nullptr;
  MultiByteToWideChar(kUtf8, kRefuseInvalidCharacters, path, kUpToTerminator, wide, length);
  const Handle file =
      CreateFileW(wide, kGenericRead, kShareReadAndDelete, nullptr, kOpenExisting, 0, nullptr);
  ReleaseMemory(wide);
  return reinterpret_cast<intptr_t>(file) == kInvalidHandle ? nullptr : file;
}

void LogText(const char* text) {
  uint32_t written;
  WriteFile(GetStdHandle(kStandardError), text, strlen(text), &written, nullptr);
  OutputDebugStringA(text);  // A program with no console shows it in the debugger.
}

}  // namespace

bool MapFile(const char* path, MappedFile* file) {
  const Handle handle = OpenToRead(path);
  if (handle == nullptr) return false;
  int64_t size = 0;
  const Handle mapping = GetFileSizeEx(handle, &size) && size > 0
                             ? CreateFileMappingW(handle, nullptr, kPageReadOnly, 0, 0, nullptr)
                             : nullptr;
  CloseHandle(handle);
  if (mapping == nullptr) return false;
  const void* const view = MapViewOfFile(mapping, kFileMapRead, 0, 0, 0);
  CloseHandle(mapping);  // The view keeps the mapping and the file alive.
  if (view == nullptr) return false;
  *file = {static_cast<const uint8_t*>(view), static_cast<size_t>(size)};
  return true;
}

void UnmapFile(const MappedFile& file) { UnmapViewOfFile(file.data); }

void Log(const char* line) {
  LogText(line);
  LogText("\n");
}

}  // namespace tftrim::platform

#endif  // _WIN32
