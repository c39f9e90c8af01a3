// Runs loops written with lanes.h on all threads, in the widest vectors that the processor has.
#pragma once

#include "core/node.h"
#include "kernels/support/loops/lanes.h"
#include "tftrim/checking.h"

// For a lambda that holds such a loop, so that it is compiled anew for each vector width.
#define TFTRIM_IN_LANES __attribute__((always_inline))

namespace tftrim {

#ifdef __x86_64__
// Without fused multiply-adds, so results are those of the baseline.
template <class Task>
[[gnu::target("avx2")]] void RunWithAvx2(const Task& task, int begin, int end, int thread) {
  task(begin, end, thread);
}
#endif

// As Node::ParallelFor, for a `task` that is TFTRIM_IN_LANES.
template <class Task>
void ParallelInLanes(const Node& node, int count, const Task& task) {
  node.ParallelFor(count, [&](int begin, int end, int thread) {
#ifdef __x86_64__
    if (node.cpu_features() & kTftrimCpuAvx2) return RunWithAvx2(task, begin, end, thread);
#endif
    task(begin, end, thread);
  });
}

// The same over single elements, by `task(begin, end)`. Threads get whole cache lines.
template <class Task>
void ParallelOverElements(const Node& node, int count, const Task& task) {
  constexpr int kGrain = 512;
  ParallelInLanes(
      node, DivideRoundingUp(count, kGrain), [&](int begin, int end, int) TFTRIM_IN_LANES {
        task(begin * kGrain, static_cast<int>(Min<int64_t>(int64_t{end} * kGrain, count)));
      });
}

// to[i] = function(from[i]), for a function that is plain arithmetic.
template <class From, class To, class Function>
void MapInParallel(const Node& node, const From* from, To* to, int count,
                   const Function& function) {
  ParallelOverElements(node, count, [&](int begin, int end) TFTRIM_IN_LANES {
    MapInLanes(from + begin, to + begin, end - begin, function);
  });
}

}  // namespace tftrim
