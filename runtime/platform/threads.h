// Threads, for interpreters that are given more than one.
#pragma once

#include <stdint.h>

namespace tftrim::platform {

struct Thread {
  void (*run)(Thread& thread);
  void* handle;
};

// The struct must stay where it is until the thread is joined.
bool StartThread(Thread& thread);
void JoinThread(Thread& thread);
// Lets another thread have this core.
void YieldThread();

// A mutex with a condition variable. Each system has its own sizes for them; these hold any.
struct Monitor {
  bool Create();
  void Destroy();
  void Lock();
  void Unlock();
  void Wait();
  void WakeAll();

  uint64_t mutex[8];
  uint64_t condition[8];
};

// Tells the processor that this is a spin loop.
inline void Relax() {
#ifdef __x86_64__
  asm volatile("pause");
#else
  // Most Arm cores treat `yield` as no instruction at all.
  asm volatile("isb sy");
#endif
}

}  // namespace tftrim::platform
