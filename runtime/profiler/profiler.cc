// What `tftrim bench --profile` compiles into a host build: a clock read after each node, and loops
// that do nothing but multiply and add.
#include "tftrim/checking.h"

#ifdef _WIN32
#define PROFILER_EXPORT extern "C" __declspec(dllexport)
#else
#define PROFILER_EXPORT extern "C" __attribute__((visibility("default")))
#endif

namespace {

uint64_t* node_ticks;
uint64_t last_ticks;

// The barriers make earlier instructions finish first.
uint64_t Ticks() {
#ifdef __x86_64__
  __builtin_ia32_lfence();
  return __builtin_readcyclecounter();
#else
  uint64_t ticks;
  asm volatile("isb\n mrs %0, cntvct_el0" : "=r"(ticks));
  return ticks;
#endif
}

void NodeIsDone(void*, int32_t node) {
  if (!node_ticks) return;
  const uint64_t now = Ticks();
  node_ticks[node] += now - last_ticks + (now == last_ticks);  // Zero means that it did not run.
  last_ticks = now;
}

// Repeats `step` for each of enough sums to hide its latency. All operands are zero.
#ifdef __x86_64__
constexpr int kSums = 12;
#define REPEAT(step)                                                                           \
  asm volatile(                                                                                \
      ".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n xorps %%xmm\\r,%%xmm\\r\n .endr\n"       \
      ".p2align 5\n 1:\n .irp r,0,1,2,3,4,5,6,7,8,9,10,11\n" step "\n .endr\n dec %0\n jnz 1b" \
      : "+r"(rounds)                                                                           \
      :                                                                                        \
      : "cc", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",  \
        "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15")

// Each returns the products in one step.
int FloatLoop(uint32_t features, uint64_t rounds) {
  if (features & kTftrimCpuAvx512) {
    REPEAT("vfmadd231ps %%zmm14,%%zmm15,%%zmm\\r");
    return 16;
  }
  if (features & kTftrimCpuAvx2) {
    REPEAT("vfmadd231ps %%ymm14,%%ymm15,%%ymm\\r");
    return 8;
  }
  REPEAT("movaps %%xmm14,%%xmm13\n mulps %%xmm15,%%xmm13\n addps %%xmm13,%%xmm\\r");
  return 4;
}

int IntegerLoop(uint32_t features, uint64_t rounds) {
  if (features & kTftrimCpuAvx512Vnni) {
    REPEAT("vpdpbusd %%zmm14,%%zmm15,%%zmm\\r");
    return 64;
  }
  if (features & kTftrimCpuAvx512) {
    REPEAT("vpmaddwd %%zmm14,%%zmm15,%%zmm13\n vpaddd %%zmm13,%%zmm\\r,%%zmm\\r");
    return 32;
  }
  if (features & kTftrimCpuAvx2) {
    REPEAT("vpmaddwd %%ymm14,%%ymm15,%%ymm13\n vpaddd %%ymm13,%%ymm\\r,%%ymm\\r");
    return 16;
  }
  REPEAT("movdqa %%xmm14,%%xmm13\n pmaddwd %%xmm15,%%xmm13\n paddd %%xmm13,%%xmm\\r");
  return 8;
}

// Leaves the upper halves clean, or the SSE code that follows would be slowed.
void Finish(uint32_t features) {
  if (features & kTftrimCpuAvx2) asm volatile("vzeroupper");
}
#else
constexpr int kSums = 16;
#define SUMS "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31"
#define REPEAT(step)                                                                              \
  asm volatile(".arch_extension dotprod\n .irp r,0,1," SUMS                                       \
               "\n movi v\\r\\().16b,#0\n .endr\n"                                                \
               "1:\n .irp r," SUMS "\n" step "\n .endr\n subs %0,%0,#1\n b.ne 1b"                 \
               : "+r"(rounds)                                                                     \
               :                                                                                  \
               : "cc", "v0", "v1", "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23", "v24", \
                 "v25", "v26", "v27", "v28", "v29", "v30", "v31")

int FloatLoop(uint32_t, uint64_t rounds) {
  REPEAT("fmla v\\r\\().4s,v0.4s,v1.4s");
  return 4;
}

int IntegerLoop(uint32_t features, uint64_t rounds) {
  if (features & kTftrimCpuNeonDot) {
    REPEAT("sdot v\\r\\().4s,v0.16b,v1.16b");
    return 16;
  }
  REPEAT("smlal v\\r\\().4s,v0.4h,v1.4h");
  return 4;
}

void Finish(uint32_t) {}
#endif

}  // namespace

PROFILER_EXPORT uint64_t TftrimProfilerTicks() { return Ticks(); }

PROFILER_EXPORT void TftrimProfilerListen(TfLiteInterpreterOptions* options) {
  TftrimInterpreterOptionsSetNodeListener(options, NodeIsDone, nullptr);
}

// Adds each node's time to `ticks`, which has a place for every node of the first subgraph.
PROFILER_EXPORT TfLiteStatus TftrimProfilerInvoke(TfLiteInterpreter* interpreter, uint64_t* ticks) {
  node_ticks = ticks;
  last_ticks = Ticks();
  const TfLiteStatus status = TfLiteInterpreterInvoke(interpreter);
  node_ticks = nullptr;
  return status;
}

// Runs the widest multiply-add within `allowed`, and returns operations a tick; a product and its
// sum count as two.
PROFILER_EXPORT double TftrimProfilerPeak(uint32_t allowed, int32_t is_integer) {
  constexpr uint64_t kRounds = 200000;
  const uint32_t features = allowed & TftrimCpuFeatures();
  const uint64_t start = Ticks();
  const int products = (is_integer ? IntegerLoop : FloatLoop)(features, kRounds);
  const int64_t ticks = Ticks() - start;
  Finish(features);
  return 2.0 * products * kSums * kRounds / ticks;
}
