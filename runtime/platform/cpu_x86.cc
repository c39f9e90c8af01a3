#ifdef __x86_64__

#include <cpuid.h>

#include "platform/platform.h"
#include "tftrim/checking.h"

namespace tftrim::platform {
namespace {

// Bits of XCR0: the registers that the system saves when it switches threads.
constexpr uint32_t kSavesYmm = 0x06;
constexpr uint32_t kSavesZmm = 0xe0;

constexpr bool HasAll(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

uint32_t SavedRegisters() {
  uint32_t low, high;
  asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}

// Linux gives a process the tile registers only if it asks. Other systems are untried.
bool MayUseTiles([[maybe_unused]] uint32_t saved, [[maybe_unused]] uint32_t extensions) {
#if defined(__linux__) && !defined(__ANDROID__)
  constexpr uint32_t kSavesTiles = 0x60000, kTilesAndInt8 = 3 << 24;
  constexpr long kArchPrctl = 158, kRequestPermission = 0x1023, kTileData = 18;
  if (!HasAll(saved, kSavesTiles) || !HasAll(extensions, kTilesAndInt8)) return false;
  long result = kArchPrctl;
  asm volatile("syscall"
               : "+a"(result)
               : "D"(kRequestPermission), "S"(kTileData)
               : "rcx", "r11", "memory");
  return result == 0;
#else
  return false;
#endif
}

}  // namespace

uint32_t CpuFeatures() {
  unsigned eax, ebx, ecx, edx;
  __cpuid(0, eax, ebx, ecx, edx);
  if (eax < 7) return 0;
  __cpuid(1, eax, ebx, ecx, edx);
  if (!HasAll(ecx, bit_OSXSAVE | bit_AVX | bit_FMA | bit_F16C)) return 0;
  const uint32_t saved = SavedRegisters();
  __cpuid_count(7, 0, eax, ebx, ecx, edx);
  if (!HasAll(saved, kSavesYmm) || !HasAll(ebx, bit_AVX2)) return 0;
  if (!HasAll(saved, kSavesZmm) ||
      !HasAll(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL)) {
    return kTftrimCpuAvx2;
  }
  if (!HasAll(ecx, bit_AVX512VNNI)) return kTftrimCpuAvx2 | kTftrimCpuAvx512;
  return kTftrimCpuAvx2 | kTftrimCpuAvx512 | kTftrimCpuAvx512Vnni |
         (MayUseTiles(saved, edx) ? kTftrimCpuAmx : 0);
}

}  // namespace tftrim::platform

#endif  // __x86_64__
