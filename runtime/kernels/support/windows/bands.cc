#include "kernels/support/windows/bands.h"

namespace tftrim {

Status Bands::Prepare(Node& node, const Convolution& conv) {
  const WindowAxis& y = conv.y;
  threads_ = node.thread_count();
  patch_lines_ = (y.taps - 1) * y.dilation + 1;
  lines_ = 0;
  if (node.output(0).bytes != 0) {
    lines_ = conv.batches * conv.padded_height;
    // The most lines that one block of rows reads: it may run on through further lines and images.
    const int more = DivideRoundingUp(kBlockRows - 1, conv.x.output);
    const int64_t between_images =
        Max<int64_t>(conv.padded_height - int64_t{y.output} * y.stride, 0);
    const int64_t block_lines =
        patch_lines_ + int64_t{more} * y.stride + DivideRoundingUp(more, y.output) * between_images;
    // Few lines are copied twice in a band of several blocks. Each group would copy them all again.
    if (conv.groups == 1) lines_ = Min<int64_t>(lines_, 3 * block_lines);
  }
  // The last step of a product may read a few elements too many.
  band_step_ = RoundUp<size_t>(lines_ * conv.padded_row() + sizeof(int64_t), kAlignment);
  return node.Allocate(held_, threads_);
}

}  // namespace tftrim
