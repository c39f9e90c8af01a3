// STABLEHLO_REDUCE_WINDOW. The input is first spread out and padded with the initial value.
#include "kernels/kernel.h"
#include "kernels/support/movement/spread.h"
#include "kernels/support/windows/window_reduction.h"

namespace tftrim {
namespace {

struct PaddedWindowPlan {
  Status Prepare(Node& node) {
    const auto& params = node.params<TfLiteStablehloReduceWindowParams>();
    const Tensor &input = node.input(0), &initial = node.input(1);
    TFTRIM_REQUIRE(node, initial.count() > 0, "an initial value is needed");
    Spread::Axis axes[kMaxRank];
    is_padded = false;
    for (int axis = 0; axis < input.rank(); ++axis) {
      axes[axis] = {params.padding[2 * axis], params.padding[2 * axis + 1],
                    params.base_dilations[axis]};
      is_padded |= axes[axis].low || axes[axis].high || axes[axis].step != 1;
    }
    TFTRIM_TRY(spread.Plan(node, input.shape(), axes));
    if (is_padded) node.RequestScratch(spread.shape.CheckedCount(), ElementBits(input.type) / 8);
    ElementFunction function;
    TFTRIM_TRY(ReadFunction(node, params.body_subgraph_index, function));
    return reduction.Plan(node, spread.shape, function, params.window_dimensions,
                          params.window_strides, params.window_dilations);
  }

  Spread spread;
  bool is_padded;
  WindowReduction reduction;
};

template <class T>
struct StablehloReduceWindow : PaddedWindowPlan {
  Status Invoke(Node& node) const {
    const Tensor &input = node.input(0), &initial = node.input(1);
    if (is_padded) spread.Run(input.as<u8>(), initial.as<u8>(), node.scratch<u8>(), sizeof(T));
    reduction.Run<T>(is_padded ? node.scratch<Stored<T>>() : input.as<Stored<T>>(),
                     *initial.as<Stored<T>>(), node.output(0).as<T>());
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_stablehlo_reduce_window) {
  TFTRIM_KERNEL(STABLEHLO_REDUCE_WINDOW, 1, "T, T -> T", (f32, f64, i8, u8, i16, i32, i64, bool),
                StablehloReduceWindow<T>);
}

}  // namespace tftrim
