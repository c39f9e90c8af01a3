#include "core/thread_pool.h"

namespace tftrim {
namespace {

// After some microseconds a waiting thread offers its core to others, as the one that it waits for
// may have none. After some hundreds it sleeps.
constexpr int kBusySpins = 200, kSpins = kBusySpins + 400;
constexpr int kMostBitesInStretch = 12;

void Spin(int spins) { spins < kBusySpins ? platform::Relax() : platform::YieldThread(); }

}  // namespace

void ThreadPool::Start(int threads, Pool& memory, const Allocator& allocator) {
  threads = Min(threads, kMaxThreads);
  if (threads <= 1) return;
  workers_ = static_cast<Worker*>(memory.AllocateZeroed(allocator, threads * sizeof(Worker)));
  if (!workers_ || !monitor_.Create()) return;
  for (; started_ + 1 < threads; ++started_) {
    Worker& worker = workers_[started_ + 1];
    worker.pool = this;
    worker.run = [](platform::Thread& thread) {
      Worker& self = static_cast<Worker&>(thread);
      self.pool->Serve(static_cast<int>(&self - self.pool->workers_));
    };
    if (!platform::StartThread(worker)) break;
  }
  if (started_ == 0) monitor_.Destroy();
}

void ThreadPool::Stop() {
  if (started_ == 0) return;
  Publish(kStopping);
  for (; started_ > 0; --started_) platform::JoinThread(workers_[started_]);
  monitor_.Destroy();
}

void ThreadPool::Run(int count, const void* task, RangeFunction function) {
  const int threads = thread_count();
  task_ = task;
  function_ = function;
  least_bite_ = DivideRoundingUp(count, threads * kMostBitesInStretch);
  __atomic_store_n(&is_resting_, false, __ATOMIC_RELAXED);
  for (int i = 0, begin = 0; i < threads; ++i) {
    workers_[i].next = begin;
    workers_[i].end = begin += DivideRoundingUp(count - begin, threads - i);
  }
  Publish(kOpen);
  Work(0);
  __atomic_fetch_and(&state_, ~kOpen, __ATOMIC_SEQ_CST);
  for (int spins = 0; __atomic_load_n(&state_, __ATOMIC_ACQUIRE) & kWorkerCountMask;) {
    Spin(spins += spins < kSpins);
  }
}

// No worker is inside a job, and none can enter one, so the state is the caller's to write.
void ThreadPool::Publish(uint32_t flag) {
  const uint32_t job = __atomic_load_n(&state_, __ATOMIC_RELAXED) + kJob;
  __atomic_store_n(&state_, job | flag, __ATOMIC_SEQ_CST);
  if (__atomic_load_n(&sleepers_, __ATOMIC_SEQ_CST) == 0) return;
  monitor_.Lock();
  monitor_.WakeAll();
  monitor_.Unlock();
}

void ThreadPool::Work(int thread) {
  const int threads = thread_count();
  for (int i = 0; i < threads; ++i) {
    Worker& owner = workers_[(thread + i) % threads];
    for (uint32_t begin; (begin = __atomic_load_n(&owner.next, __ATOMIC_RELAXED)) < owner.end;) {
      const uint32_t end = Min(begin + Max((owner.end - begin) / 3, least_bite_), owner.end);
      if (__atomic_compare_exchange_n(&owner.next, &begin, end, true, __ATOMIC_RELAXED,
                                      __ATOMIC_RELAXED)) {
        function_(task_, begin, end, thread);
      }
    }
  }
}

uint32_t ThreadPool::AwaitJobAfter(uint32_t job) {
  uint32_t state;
  const auto has_come = [&] {
    return (state = __atomic_load_n(&state_, __ATOMIC_SEQ_CST)) / kJob != job;
  };
  for (int spins = 0; spins < kSpins; Spin(spins++)) {
    if (has_come()) return state;
    if (spins >= kBusySpins && __atomic_load_n(&is_resting_, __ATOMIC_RELAXED)) break;
  }
  monitor_.Lock();
  __atomic_add_fetch(&sleepers_, 1, __ATOMIC_SEQ_CST);
  while (!has_come()) monitor_.Wait();
  __atomic_sub_fetch(&sleepers_, 1, __ATOMIC_SEQ_CST);
  monitor_.Unlock();
  return state;
}

void ThreadPool::Serve(int thread) {
  for (uint32_t state = 0; !(state & kStopping);) {
    state = AwaitJobAfter(state / kJob);
    while (state & kOpen) {
      // A failure reloads the state, which may be a later job's by then.
      if (__atomic_compare_exchange_n(&state_, &state, state + 1, true, __ATOMIC_ACQUIRE,
                                      __ATOMIC_RELAXED)) {
        Work(thread);
        __atomic_sub_fetch(&state_, 1, __ATOMIC_RELEASE);
        break;
      }
    }
  }
}

}  // namespace tftrim
