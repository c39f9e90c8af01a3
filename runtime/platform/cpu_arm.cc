#if defined(__aarch64__) || defined(__arm__)

#include "platform/platform.h"
#include "tftrim/checking.h"

namespace {

#if defined(__arm__)

// armv7 has microkernels for NEON alone.
bool HasDotProduct() { return false; }
bool HasInt8MatrixMultiply() { return false; }
bool HasHalves() { return false; }

#elif defined(__APPLE__)

extern "C" int sysctlbyname(const char* name, void* value, size_t* size, void* new_value,
                            size_t new_size);

// These names came with iOS 15 and macOS 12; older systems take the baseline path.
bool IsSet(const char* name) {
  int value = 0;
  size_t size = sizeof(value);
  return sysctlbyname(name, &value, &size, nullptr, 0) == 0 && value != 0;
}

bool HasDotProduct() { return IsSet("hw.optional.arm.FEAT_DotProd"); }
bool HasInt8MatrixMultiply() { return IsSet("hw.optional.arm.FEAT_I8MM"); }
bool HasHalves() { return IsSet("hw.optional.arm.FEAT_FP16"); }

#elif defined(_WIN32)

extern "C" __declspec(dllimport) int IsProcessorFeaturePresent(uint32_t feature);

constexpr uint32_t kArmV82DotProduct = 43;
constexpr uint32_t kArmV82I8mm = 66;

bool HasDotProduct() { return IsProcessorFeaturePresent(kArmV82DotProduct); }
bool HasInt8MatrixMultiply() { return IsProcessorFeaturePresent(kArmV82I8mm); }
// Every processor that runs Windows and has dot products has them.
bool HasHalves() { return true; }

#else

extern "C" unsigned long getauxval(unsigned long type);

constexpr unsigned long kHwcap = 16, kHwcapAsimdDotProduct = 1ul << 20,
                        kHwcapAsimdHalves = 1ul << 10;
constexpr unsigned long kHwcap2 = 26, kHwcap2I8mm = 1ul << 13;

bool HasDotProduct() { return getauxval(kHwcap) & kHwcapAsimdDotProduct; }
bool HasInt8MatrixMultiply() { return getauxval(kHwcap2) & kHwcap2I8mm; }
bool HasHalves() { return getauxval(kHwcap) & kHwcapAsimdHalves; }

#endif

}  // namespace

namespace tftrim::platform {

uint32_t CpuFeatures() {
  // The other microkernels may use the dot product too. It also rules out the Exynos 9810, whose
  // large cores lack the halves that its small ones report.
  if (!HasDotProduct()) return 0;
  return kTftrimCpuNeonDot | (HasInt8MatrixMultiply() ? kTftrimCpuNeonI8mm : 0) |
         (HasHalves() ? kTftrimCpuNeonFp16 : 0);
}

}  // namespace tftrim::platform

#endif  // defined(__aarch64__) || defined(__arm__)
