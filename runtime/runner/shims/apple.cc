// What Apple's libSystem has and glibc lacks. An import that is in neither fails the load by name.
#include "platform/libc.h"

namespace {

struct FloatPair {
  float sine, cosine;
};

struct DoublePair {
  double sine, cosine;
};

// Where Linux reports what a sysctl name asks for.
struct Capability {
  const char* name;
  unsigned long word;
  int bit;
};

constexpr unsigned long kHwcap = 16, kHwcap2 = 26;
constexpr Capability kCapabilities[] = {
    {"hw.optional.arm.FEAT_DotProd", kHwcap, 20},
    {"hw.optional.arm.FEAT_FP16", kHwcap, 10},
    {"hw.optional.arm.FEAT_I8MM", kHwcap2, 13},
};

}  // namespace

extern "C" {

unsigned long getauxval(unsigned long word);

int sysctlbyname(const char* name, void* value, size_t* size, void*, size_t) {
  for (const Capability& capability : kCapabilities) {
    if (strcmp(name, capability.name) != 0 || *size < sizeof(int)) continue;
    *static_cast<int*>(value) = getauxval(capability.word) >> capability.bit & 1;
    *size = sizeof(int);
    return 0;
  }
  return -1;
}

FloatPair __sincosf_stret(float angle) { return {sinf(angle), cosf(angle)}; }
DoublePair __sincos_stret(double angle) { return {sin(angle), cos(angle)}; }

// Every lazy pointer is bound at load, so nothing comes here.
void dyld_stub_binder() { __builtin_trap(); }

}  // extern "C"
