// Shares a range of work among the calling thread and a few others.
//
// Each thread starts on its own stretch of the range, so that from layer to layer it tends to meet
// data that its cache holds, and then helps with the others'. Its bites shrink toward the end, so
// that a slow core holds nobody up for long. During an invoke idle threads spin briefly, because
// the next layer is usually microseconds away; after it they sleep. Nobody waits for one that has
// not woken.
#pragma once

#include "core/memory.h"
#include "platform/threads.h"

namespace tftrim {

using RangeFunction = void (*)(const void* task, int begin, int end, int thread);

// A zeroed pool has no threads but the caller.
class ThreadPool {
 public:
  static constexpr int kMaxThreads = 32;

  // Makes do with fewer threads if the system will not start them all.
  void Start(int threads, Pool& memory, const Allocator& allocator);
  void Stop();

  int thread_count() const { return started_ + 1; }
  void Run(int count, const void* task, RangeFunction function);
  // Says that no more work is at hand.
  void Rest() { __atomic_store_n(&is_resting_, true, __ATOMIC_RELAXED); }

 private:
  struct alignas(kAlignment) Worker : platform::Thread {
    ThreadPool* pool;
    // What is left of its stretch.
    uint32_t next;
    uint32_t end;
  };

  // `state_` holds the job's number above these bits.
  static constexpr uint32_t kWorkerCountMask = 0x3f;
  static constexpr uint32_t kOpen = 0x40;
  static constexpr uint32_t kStopping = 0x80;
  static constexpr uint32_t kJob = 0x100;

  void Serve(int thread);
  uint32_t AwaitJobAfter(uint32_t job);
  void Publish(uint32_t flag);
  void Work(int thread);

  Worker* workers_;  // the first stands for the caller
  int started_;
  uint32_t state_;
  int sleepers_;
  const void* task_;
  RangeFunction function_;
  uint32_t least_bite_;
  bool is_resting_;
  platform::Monitor monitor_;
};

}  // namespace tftrim
