// The functions of two elements that window reductions and StableHLO's ops apply.
#pragma once

#include "core/interpreter.h"
#include "kernels/support/numbers/half.h"
#include "kernels/support/numbers/stored_bool.h"
#include "tensorflow/lite/builtin_ops.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

using ElementFunction = TfLiteReduceWindowFunction;

template <class T>
T Apply(ElementFunction function, T first, T second) {
  const Wide<T> a = Widen(first), b = Widen(second);
  switch (function) {
    case TfLiteReduceWindowFunctionAdd:
      return Narrow<T>(a + b);
    case TfLiteReduceWindowFunctionMul:
      return Narrow<T>(a * b);
    case TfLiteReduceWindowFunctionMin:
      return a <= b ? first : second;
    case TfLiteReduceWindowFunctionMax:
      return a >= b ? first : second;
    case TfLiteReduceWindowFunctionAll:
      return Narrow<T>(a && b);
    default:
      return Narrow<T>(a || b);
  }
}

// Apart from Apply in which of a number and a NaN is the larger or the smaller: here it is the
// first.
template <class T>
T ApplyToPair(ElementFunction function, T first, T second) {
  if (function == TfLiteReduceWindowFunctionMin)
    return Widen(second) < Widen(first) ? second : first;
  if (function == TfLiteReduceWindowFunctionMax)
    return Widen(second) > Widen(first) ? second : first;
  return Apply(function, first, second);
}

constexpr ElementFunction FunctionOfOp(int builtin_code) {
  switch (builtin_code) {
    case kTfLiteBuiltinAdd:
    case kTfLiteBuiltinStablehloAdd:
      return TfLiteReduceWindowFunctionAdd;
    case kTfLiteBuiltinMul:
    case kTfLiteBuiltinStablehloMultiply:
      return TfLiteReduceWindowFunctionMul;
    case kTfLiteBuiltinMinimum:
    case kTfLiteBuiltinStablehloMinimum:
      return TfLiteReduceWindowFunctionMin;
    case kTfLiteBuiltinMaximum:
    case kTfLiteBuiltinStablehloMaximum:
      return TfLiteReduceWindowFunctionMax;
    case kTfLiteBuiltinLogicalAnd:
    case kTfLiteBuiltinStablehloAnd:
      return TfLiteReduceWindowFunctionAll;
    case kTfLiteBuiltinLogicalOr:
      return TfLiteReduceWindowFunctionAny;
    default:
      return TfLiteReduceWindowFunctionUnsupported;
  }
}

// A StableHLO op names its function by a subgraph of one node. As in LiteRT, that is not run. One
// with no node gives TfLiteReduceWindowFunctionUnsupported.
inline Status ReadFunction(const Node& node, int subgraph_index, ElementFunction& function) {
  const Span<Subgraph> subgraphs = node.subgraph().interpreter->subgraphs;
  TFTRIM_REQUIRE(node, subgraphs.has(subgraph_index), "there is no subgraph %d", subgraph_index);
  function = TfLiteReduceWindowFunctionUnsupported;
  for (const Node* inner : subgraphs[subgraph_index].nodes) {
    if (inner->registration.builtin_code == kTfLiteBuiltinDelegate) continue;
    function = FunctionOfOp(inner->registration.builtin_code);
    TFTRIM_REQUIRE(node, inner->index == 0 && function != TfLiteReduceWindowFunctionUnsupported,
                   "subgraph %d must be one sum, product, minimum, maximum, 'and' or 'or'",
                   subgraph_index);
  }
  return kTfLiteOk;
}

}  // namespace tftrim
