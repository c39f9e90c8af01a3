// STABLEHLO_GATHER.
#include "kernels/kernel.h"
#include "kernels/support/movement/indexed_windows.h"
#include "kernels/support/movement/movement.h"

namespace tftrim {
namespace {

struct StablehloGather {
  Status Prepare(Node& node) {
    const auto& params = node.params<TfLiteStablehloGatherParams>();
    const Tensor& operand = node.input(0);
    const Span<const int64_t> collapsed{params.collapsed_slice_dims,
                                        params.num_collapsed_slice_dims};
    TFTRIM_TRY(windows.Plan(node, operand, node.input(1),
                            {{params.offset_dims, params.num_offset_dims},
                             collapsed,
                             {params.start_index_map, params.num_start_index_map},
                             params.index_vector_dim}));
    TFTRIM_REQUIRE(node, params.num_slice_sizes == operand.rank(), "each axis needs a slice size");
    for (int axis = 0; axis < operand.rank(); ++axis) {
      const int64_t size = params.slice_sizes[axis];
      TFTRIM_REQUIRE(node, size >= 0 && size <= operand.dim(axis),
                     "the slice does not fit axis %d of the input", axis);
      sizes[axis] = static_cast<int>(size);
    }
    for (const int64_t axis : collapsed) {
      TFTRIM_REQUIRE(node, sizes[axis] == 1, "a collapsed axis needs a slice size of 1");
    }
    return node.ResizeOutput(0, windows.ShapeFor(sizes));
  }

  Status Move(Node& node, const Operands& data) const {
    windows.ForEachRun(node.output(0).shape(), node.input(1), sizes, [&](IndexedWindows::Run run) {
      const int together = run.step == 1 ? run.count : 1;
      for (int i = 0; i < run.count; i += together) {
        CopyRun(data.input(0) + data.Bytes(run.in_operand + i * run.step),
                data.output(0) + data.Bytes(run.in_windows + i), data.Bytes(together));
      }
    });
    return kTfLiteOk;
  }

  IndexedWindows windows;
  int sizes[kMaxRank];
};

}  // namespace

TFTRIM_MODULE(kernels_stablehlo_gather) {
  TFTRIM_KERNEL(
      STABLEHLO_GATHER, 1, "T, i32|i64 -> T",
      (f8e4m3, f8e5m2, f16, bf16, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, bool, c64),
      Movement<T, StablehloGather>);
}

}  // namespace tftrim
