// What a model may ask for. Each is well above what real models need: see docs/robustness.md.
// The tools read this table too, so each entry is a number or `1 << number`.
#pragma once

#include "core/base.h"

namespace tftrim {

inline constexpr int kMaxRank = 8;
// Elements are indexed with an int.
inline constexpr int kMaxElements = 2147483647;
inline constexpr int kMaxSubgraphs = 1 << 16;
// Over all subgraphs.
inline constexpr int kMaxTensorsAndNodes = 1 << 21;
// What composites add to that, each being a copy of its subgraph.
inline constexpr int kMaxInlined = 1 << 20;
// Each level of subgraphs within subgraphs takes a few frames of the caller's stack.
inline constexpr int kMaxNesting = 32;
// Control flow plans a subgraph again for each other shape, which nesting would make exponential.
inline constexpr int kMaxPlansOfSubgraph = 256;
// Variables and tables are found by a linear search, and variables by name.
inline constexpr int kMaxResources = 1 << 12;
inline constexpr int kMaxResourceName = 1 << 10;
inline constexpr int kMaxWeightFiles = 1 << 12;
inline constexpr int kMaxExternalBuffers = 1 << 16;

// Weights grow when they are widened and packed, and again for each signature that uses them.
inline constexpr int kMaxBytesPerModelByte = 32;
inline constexpr int kMaxOtherGibibytes = 4;

inline size_t DefaultMemoryLimit(size_t model_bytes) {
  return SizeSum(SizeProduct(kMaxOtherGibibytes, 1 << 30),
                 SizeProduct(kMaxBytesPerModelByte, model_bytes));
}

}  // namespace tftrim
