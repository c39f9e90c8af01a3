// Which microkernels exist, in the order in which they are preferred.
//
// A row's tile, step depth, packing and functions are in the value that its folder's source gives
// for `Microkernels<Set, isa, weights>()`. A new instruction set is a folder and some rows here.
#pragma once

#include "core/base.h"
#include "tftrim/checking.h"

namespace tftrim {

// Each is a folder. The baseline is sse2/ or neon/.
enum Isa { kBaseline, kAvx2, kAvx512, kAvx512Vnni, kAmx, kNeonDot, kNeonI8mm, kNeonFp16 };

// The TftrimCpuFeature bit of each.
inline constexpr uint32_t kFeatureOf[] = {
    0,
    kTftrimCpuAvx2,
    kTftrimCpuAvx512,
    kTftrimCpuAvx512Vnni,
    kTftrimCpuAmx,
    kTftrimCpuNeonDot,
    kTftrimCpuNeonI8mm,
    kTftrimCpuNeonFp16,
};

// What a set of microkernels is for. The products are named for their input, weights and result.
enum class Job {
  kFloatProduct,    // float32 by float32, to float32
  kHalfProduct,     // float16 by float16, to either
  kIntegerProduct,  // 8 bits by 8 bits, to int32
  kDynamicProduct,  // float32, quantized as it passes, by 8, 4 or 2 bits, to float32
  kFloatVectors,    // any other work on float32
  kHalfVectors,
  kIntegerDepthwise,
  kIntegerDepthwise3x3,
  kRequantizing,
};

// What is known of integer weights, each implying those before it. With less range, more products
// fit a 16-bit sum.
enum WeightRange { kAnyByte, kAboveLowest, kFourBits };

struct TableRow {
  Job job;
  Isa isa;
  WeightRange weights = kAnyByte;
};

// The first row that fits the job, the processor and the weights wins.
inline constexpr TableRow kTable[] = {
#if defined(__x86_64__)
    {Job::kFloatProduct, kAvx512},       {Job::kFloatProduct, kAvx2},
#if defined(__linux__) && !defined(__ANDROID__)
    {Job::kDynamicProduct, kAmx},
#endif
    {Job::kIntegerProduct, kAvx512Vnni}, {Job::kIntegerProduct, kAvx2},
    {Job::kDynamicProduct, kAvx512Vnni}, {Job::kDynamicProduct, kAvx2, kFourBits},
    {Job::kDynamicProduct, kAvx2},       {Job::kFloatVectors, kAvx512},
    {Job::kFloatVectors, kAvx2},         {Job::kIntegerDepthwise, kAvx512Vnni},
    {Job::kIntegerDepthwise, kAvx2},     {Job::kIntegerDepthwise3x3, kAvx512Vnni},
    {Job::kRequantizing, kAvx512},       {Job::kRequantizing, kAvx2},
#else
#if defined(__aarch64__)
    {Job::kHalfProduct, kNeonFp16},
    {Job::kHalfVectors, kNeonFp16},
    {Job::kIntegerProduct, kNeonI8mm},
    {Job::kIntegerProduct, kNeonDot},
    {Job::kDynamicProduct, kNeonI8mm},
    {Job::kDynamicProduct, kNeonDot},
    {Job::kIntegerDepthwise3x3, kNeonDot},
#endif
    {Job::kIntegerProduct, kBaseline, kAboveLowest},
    {Job::kDynamicProduct, kBaseline, kFourBits},
    {Job::kDynamicProduct, kBaseline, kAboveLowest},
#endif
    {Job::kFloatProduct, kBaseline},     {Job::kIntegerProduct, kBaseline},
    {Job::kDynamicProduct, kBaseline},   {Job::kFloatVectors, kBaseline},
    {Job::kIntegerDepthwise, kBaseline}, {Job::kRequantizing, kBaseline},
};

}  // namespace tftrim
