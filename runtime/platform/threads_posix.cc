#ifndef _WIN32

#include "platform/threads.h"

// pthread_t is as wide as a pointer on each of these systems.
extern "C" {
int pthread_create(void** thread, const void* attributes, void* (*start)(void*), void* argument);
int pthread_join(void* thread, void** result);
int pthread_mutex_init(void* mutex, const void* attributes);
int pthread_mutex_destroy(void* mutex);
int pthread_mutex_lock(void* mutex);
int pthread_mutex_unlock(void* mutex);
int pthread_cond_init(void* condition, const void* attributes);
int pthread_cond_destroy(void* condition);
int pthread_cond_wait(void* condition, void* mutex);
int pthread_cond_broadcast(void* condition);
int sched_yield();
}

namespace tftrim::platform {

bool StartThread(Thread& thread) {
  const auto start = [](void* started) -> void* {
    static_cast<Thread*>(started)->run(*static_cast<Thread*>(started));
    return nullptr;
  };
  return pthread_create(&thread.handle, nullptr, start, &thread) == 0;
}

void JoinThread(Thread& thread) { pthread_join(thread.handle, nullptr); }

void YieldThread() { sched_yield(); }

#ifdef __APPLE__

bool Monitor::Create() {
  if (pthread_mutex_init(mutex, nullptr) != 0) return false;
  if (pthread_cond_init(condition, nullptr) == 0) return true;
  pthread_mutex_destroy(mutex);
  return false;
}

void Monitor::Destroy() {
  pthread_cond_destroy(condition);
  pthread_mutex_destroy(mutex);
}

#else

// In bionic and glibc, PTHREAD_MUTEX_INITIALIZER and PTHREAD_COND_INITIALIZER are zeros, and
// neither object holds anything to release. Each import spared is 100 bytes.
bool Monitor::Create() {
  *this = {};
  return true;
}

void Monitor::Destroy() {}

#endif

void Monitor::Lock() { pthread_mutex_lock(mutex); }

void Monitor::Unlock() { pthread_mutex_unlock(mutex); }

void Monitor::Wait() { pthread_cond_wait(condition, mutex); }

void Monitor::WakeAll() { pthread_cond_broadcast(condition); }

}  // namespace tftrim::platform

#endif  // _WIN32
