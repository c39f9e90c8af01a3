// Picks the best version of a set of microkernels for the processor.
//
// A set is a struct of function pointers, declared in ukernels/<name>.h. Each folder named for an
// instruction set may fill one in, in <name>.cc, mostly from the templates in generic/.
// Microkernels allocate nothing, call no library, and never read or write past the elements that
// they are given.
#pragma once

#include "core/base.h"
#include "tftrim/checking.h"

namespace tftrim {

// The baseline is SSE2 or NEON. The others have the values of TftrimCpuFeature.
enum Isa : uint32_t {
  kBaseline = 0,
  kAvx2 = kTftrimCpuAvx2,
  kAvx512 = kTftrimCpuAvx512,
  kAvx512Vnni = kTftrimCpuAvx512Vnni,
  kNeonDot = kTftrimCpuNeonDot,
};

#if defined(__x86_64__)
inline constexpr uint32_t kTargetIsas = kAvx2 | kAvx512 | kAvx512Vnni;
#elif defined(__aarch64__)
inline constexpr uint32_t kTargetIsas = kNeonDot;
#else
inline constexpr uint32_t kTargetIsas = 0;
#endif

// Defined by each instruction set's source. `Set::kIsas` says which exist beyond the baseline.
template <class Set, uint32_t kIsa>
Set Microkernels();

// For a layer with so few channels that they would fill only half of an AVX-512 vector.
inline uint32_t FeaturesFor(int channels, uint32_t cpu_features) {
  return channels <= 8 ? cpu_features & ~kAvx512 : cpu_features;
}

template <class Set, uint32_t kIsa = kNeonDot>
Set ChooseMicrokernels(uint32_t cpu_features) {
  if constexpr (kIsa == kBaseline) {
    return Microkernels<Set, kBaseline>();
  } else {
    if constexpr (Set::kIsas & kTargetIsas & kIsa) {
      if (cpu_features & kIsa) return Microkernels<Set, kIsa>();
    }
    return ChooseMicrokernels<Set, kIsa / 2>(cpu_features);
  }
}

}  // namespace tftrim
