// A convolution's padded input, made a few lines at a time just before they are multiplied, so that
// the copy never leaves the cache. Each thread has a band of its own.
#pragma once

#include "kernels/support/windows/convolution.h"

namespace tftrim {

class Bands {
 public:
  Status Prepare(Node& node, const Convolution& conv);

  // The elements of all threads' bands.
  size_t count() const { return SizeProduct(band_step_, threads_); }

  // Call once in each invoke, first.
  void Clear() const { memset(held_, 0, threads_ * sizeof(Held)); }

  // Has the thread's band hold the patches that start from `first` to `last`, by the functions of
  // Convolution::PadLines. Returns where, among all the bands, the first then starts.
  template <class Copy, class Fill>
  size_t Bring(const Convolution& conv, size_t first, size_t last, int thread, const Copy& copy,
               const Fill& fill) const {
    const size_t line = conv.padded_row();
    const int begin = first / line, end = last / line + patch_lines_;
    Held& held = held_[thread];
    if (begin < held.begin || begin > held.end || end - held.begin > lines_) {
      held.begin = held.end = begin;
    }
    const size_t start = thread * band_step_;
    if (end > held.end) {
      conv.PadLines(held.end, end, start + (held.end - held.begin) * line, copy, fill);
      held.end = end;
    }
    return start + (first - held.begin * line);
  }

 private:
  // Lines of the padded images, counted through the whole batch.
  struct alignas(kAlignment) Held {
    int begin;
    int end;
  };

  Held* held_;
  size_t band_step_;
  int threads_;
  int lines_;
  int patch_lines_;
};

}  // namespace tftrim
