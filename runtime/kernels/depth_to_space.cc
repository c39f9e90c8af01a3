// Ops that trade an image's channels for square blocks of pixels: DEPTH_TO_SPACE and
// SPACE_TO_DEPTH.
#include "kernels/kernel.h"
#include "kernels/support/movement/movement.h"

namespace tftrim {
namespace {

struct BlockShuffle : OneCopy {
  Status ReadBlock(const Node& node) {
    // The other op's options have the same layout.
    block = node.params<TfLiteDepthToSpaceParams>().block_size;
    TFTRIM_REQUIRE(node, node.input(0).rank() == 4, "the input needs 4 dimensions");
    TFTRIM_REQUIRE(node, block > 0 && block <= INT16_MAX, "the block size is out of range");
    return kTfLiteOk;
  }

  // Sees the input as `parts`, and exchanges its second and third axes.
  Status Plan(Node& node, const Shape& parts, const Shape& shape) {
    View view = View::Of(parts);
    Swap(view.shape[1], view.shape[2]);
    Swap(view.strides[1], view.strides[2]);
    copy = StridedCopy::OutOf(view);
    return node.ResizeOutput(0, shape);
  }

  int block;
};

struct DepthToSpace : BlockShuffle {
  Status Prepare(Node& node) {
    TFTRIM_TRY(ReadBlock(node));
    const Tensor& input = node.input(0);
    const int batches = input.dim(0), height = input.dim(1), width = input.dim(2);
    const int channels = input.dim(3) / (block * block);
    TFTRIM_REQUIRE(node, channels * block * block == input.dim(3),
                   "the channels must be a multiple of %d", block * block);
    Shape shape{1, {batches}};
    shape.Append(i64{height} * block);
    shape.Append(i64{width} * block);
    shape.Append(channels);
    return Plan(node, {4, {batches * height, width, block, block * channels}}, shape);
  }
};

struct SpaceToDepth : BlockShuffle {
  Status Prepare(Node& node) {
    TFTRIM_TRY(ReadBlock(node));
    const Tensor& input = node.input(0);
    TFTRIM_REQUIRE(node, input.dim(1) % block == 0 && input.dim(2) % block == 0,
                   "the height and width must be multiples of %d", block);
    const int batches = input.dim(0), height = input.dim(1) / block, width = input.dim(2) / block;
    Shape shape{3, {batches, height, width}};
    shape.Append(i64{input.dim(3)} * block * block);
    return Plan(node, {4, {batches * height, block, width, block * input.dim(3)}}, shape);
  }
};

}  // namespace

TFTRIM_MODULE(kernels_depth_to_space) {
  TFTRIM_KERNEL(DEPTH_TO_SPACE, 2, "T -> T", (f32, i8, i32, i64, u8), Movement<T, DepthToSpace>);
  TFTRIM_KERNEL(SPACE_TO_DEPTH, 2, "T -> T", (f32, i8, i32, i64, u8), Movement<T, SpaceToDepth>);
}

}  // namespace tftrim
