// Picks the best version of a set of microkernels for the processor.
//
// A set is a struct of function pointers with a `kJob`, declared in ukernels/<name>.h. Each folder
// named for an instruction set may fill one in, in <name>.cc, mostly from the templates in
// generic/. Microkernels allocate nothing, call no library, and never read or write past the
// elements that they are given.
#pragma once

#include "ukernels/table.h"

namespace tftrim {

// Defined by each instruction set's source.
template <class Set, Isa kIsa, WeightRange kWeights = kAnyByte>
Set Microkernels();

// For a layer with so few channels that they would fill only half of an AVX-512 vector.
inline uint32_t FeaturesFor(int channels, uint32_t cpu_features) {
  return channels <= 8 ? cpu_features & ~kTftrimCpuAvx512 : cpu_features;
}

// A set may rule out some of its job's rows by a function `Suits`.
template <class Set>
consteval bool Suits(TableRow row) {
  if constexpr (requires { Set::Suits(row); }) return row.job == Set::kJob && Set::Suits(row);
  return row.job == Set::kJob;
}

// Gives a zeroed set if no row fits. `range()` gives the weights' range, and is called only if that
// matters. An app links only the rows that it could choose.
template <class Set, size_t kRow = 0, class Range>
[[gnu::always_inline]] inline Set ChooseMicrokernels(uint32_t cpu_features, const Range& range) {
  if constexpr (kRow == sizeof(kTable) / sizeof(TableRow)) {
    return {};
  } else {
    constexpr TableRow kThis = kTable[kRow];
    if constexpr (Suits<Set>(kThis)) {
      const bool runs = kThis.isa == kBaseline || cpu_features & kFeatureOf[kThis.isa];
      if (runs && (kThis.weights == kAnyByte || range() >= kThis.weights)) {
        return Microkernels<Set, kThis.isa, kThis.weights>();
      }
    }
    return ChooseMicrokernels<Set, kRow + 1>(cpu_features, range);
  }
}

template <class Set>
Set ChooseMicrokernels(uint32_t cpu_features) {
  return ChooseMicrokernels<Set>(cpu_features, [] { return kAnyByte; });
}

}  // namespace tftrim
