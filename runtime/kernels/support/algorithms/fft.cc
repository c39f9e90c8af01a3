#include "kernels/support/algorithms/fft.h"

namespace tftrim {

Status Fft::Prepare(Node& node, int length) {
  length_ = length;
  TFTRIM_TRY(node.Allocate(roots_, length + size_t{1}));
  for (int k = 0; k < length; ++k) roots_[k] = {cos(kPi * k / length), -sin(kPi * k / length)};
  // Exact, so that the last bin of a real signal is real.
  roots_[length] = {-1, 0};

  TFTRIM_TRY(node.Allocate(reversed_, length));
  for (int i = 1; i < length; ++i) reversed_[i] = reversed_[i / 2] / 2 + i % 2 * (length / 2);
  scratch_ = node.RequestScratch(SizeProduct(length, node.thread_count()), sizeof(FftPoint));
  return kTfLiteOk;
}

}  // namespace tftrim
