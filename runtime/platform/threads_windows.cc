#ifdef _WIN32

#include <stddef.h>

#include "platform/threads.h"

extern "C" {
__declspec(dllimport) void* CreateThread(void* security, size_t stack, uint32_t (*start)(void*),
                                         void* argument, uint32_t flags, uint32_t* id);
__declspec(dllimport) uint32_t WaitForSingleObject(void* handle, uint32_t milliseconds);
__declspec(dllimport) int CloseHandle(void* handle);
__declspec(dllimport) int SwitchToThread();
__declspec(dllimport) void AcquireSRWLockExclusive(void* lock);
__declspec(dllimport) void ReleaseSRWLockExclusive(void* lock);
__declspec(dllimport) int SleepConditionVariableSRW(void* condition, void* lock,
                                                    uint32_t milliseconds, uint32_t flags);
__declspec(dllimport) void WakeAllConditionVariable(void* condition);
}

namespace tftrim::platform {
namespace {

constexpr uint32_t kForever = 0xffffffff;

}  // namespace

bool StartThread(Thread& thread) {
  const auto start = [](void* started) -> uint32_t {
    static_cast<Thread*>(started)->run(*static_cast<Thread*>(started));
    return 0;
  };
  thread.handle = CreateThread(nullptr, 0, start, &thread, 0, nullptr);
  return thread.handle != nullptr;
}

void JoinThread(Thread& thread) {
  WaitForSingleObject(thread.handle, kForever);
  CloseHandle(thread.handle);
}

void YieldThread() { SwitchToThread(); }

// Both objects are ready when zero, and hold nothing to free.
bool Monitor::Create() {
  mutex[0] = condition[0] = 0;
  return true;
}

void Monitor::Destroy() {}

void Monitor::Lock() { AcquireSRWLockExclusive(mutex); }

void Monitor::Unlock() { ReleaseSRWLockExclusive(mutex); }

void Monitor::Wait() { SleepConditionVariableSRW(condition, mutex, kForever, 0); }

void Monitor::WakeAll() { WakeAllConditionVariable(condition); }

}  // namespace tftrim::platform

#endif  // _WIN32
