// STABLEHLO_SCATTER. Updates that fall outside the input are left out.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/element_function.h"
#include "kernels/support/movement/indexed_windows.h"

namespace tftrim {
namespace {

enum Input { kOperand, kIndices, kUpdates };

struct ScatterPlan {
  Status Prepare(Node& node) {
    const auto& params = node.params<TfLiteStablehloScatterParams>();
    TFTRIM_TRY(ReadFunction(node, params.update_computation_subgraph_index, function));
    TFTRIM_TRY(windows.Plan(
        node, node.input(kOperand), node.input(kIndices),
        {{params.update_window_dims, params.num_update_window_dims},
         {params.inserted_window_dims, params.num_inserted_window_dims},
         {params.scatter_dims_to_operand_dims, params.num_scatter_dims_to_operand_dims},
         params.index_vector_dim}));
    const Shape updates = node.input(kUpdates).shape();
    int sizes[kMaxRank] = {};
    if (updates.rank == windows.rank()) windows.WindowSizesOf(updates, sizes);
    TFTRIM_REQUIRE(node, updates == windows.ShapeFor(sizes),
                   "each index needs one window of updates");
    return node.ResizeOutput(0, node.input(kOperand).shape());
  }

  IndexedWindows windows;
  ElementFunction function;  // none means that an update replaces the element
};

template <class T>
struct StablehloScatter : ScatterPlan {
  Status Invoke(Node& node) const {
    const Tensor& updates = node.input(kUpdates);
    Stored<T>* output = node.output(0).as<Stored<T>>();
    memcpy(output, node.input(kOperand).data.data, node.output(0).bytes);
    windows.ForEachRun(updates.shape(), node.input(kIndices), nullptr,
                       [&](IndexedWindows::Run run) {
                         for (int i = 0; i < run.count; ++i) {
                           Stored<T>& element = output[run.in_operand + i * run.step];
                           const T update = updates.as<Stored<T>>()[run.in_windows + i];
                           element = function ? ApplyToPair<T>(function, element, update) : update;
                         }
                       });
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_stablehlo_scatter) {
  TFTRIM_KERNEL(STABLEHLO_SCATTER, 1, "T, i32|i64, T -> T",
                (f16, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, bool), StablehloScatter<T>);
}

}  // namespace tftrim
