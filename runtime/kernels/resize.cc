// RESIZE_BILINEAR and RESIZE_NEAREST_NEIGHBOR.
#include "kernels/kernel.h"
#include "kernels/support/loops/parallel_lanes.h"
#include "kernels/support/numbers/range.h"

namespace tftrim {
namespace {

// Both ops' options have this layout.
using Params = TfLiteResizeBilinearParams;

// An axis advances by `input` positions for every `output` positions.
struct Ratio {
  int input;
  int output;

  f32 Real() const { return static_cast<f32>(input) / output; }
};

// Works out once where each output row and column comes from. `Source::Of` says how.
template <class Source>
struct Resize {
  Status Prepare(Node& node) {
    const Tensor &input = node.input(0), &size = node.input(1);
    TFTRIM_REQUIRE(node, input.rank() == 4, "the input must have 4 dimensions");
    TFTRIM_REQUIRE(node, size.count() == 2, "the size must be a height and a width");
    height = size.as<i32>()[0];
    width = size.as<i32>()[1];
    TFTRIM_TRY(node.ResizeOutput(0, Shape{4, {input.dim(0), height, width, input.dim(3)}}));
    if (node.output(0).count() == 0) return kTfLiteOk;
    TFTRIM_REQUIRE(node, input.count() > 0, "the input must not be empty");
    TFTRIM_TRY(PlanAxis(node, input.dim(1), height, rows));
    return PlanAxis(node, input.dim(2), width, columns);
  }

  static Status PlanAxis(Node& node, int input, int output, Source*& sources) {
    const Params& params = node.params<Params>();
    const int trim = params.align_corners && output > 1;
    TFTRIM_TRY(node.Allocate(sources, output));
    for (int i = 0; i < output; ++i) {
      sources[i] = Source::Of(i, Ratio{input - trim, output - trim}, input - 1, params);
    }
    return kTfLiteOk;
  }

  Source *rows, *columns;
  int height, width;
};

struct Nearest {
  static Nearest Of(int index, Ratio ratio, int last, const Params& params) {
    const f32 position = (index + (params.half_pixel_centers ? 0.5f : 0)) * ratio.Real();
    return {Min(TruncateSaturating<i32>(params.align_corners ? roundf(position) : position), last)};
  }

  int index;
};

struct ResizeNearest : Resize<Nearest> {
  Status Invoke(Node& node) const {
    const Tensor& input = node.input(0);
    const size_t pixel_bytes = BytesFor(input.type, input.dim(3));
    const size_t input_row_bytes = input.dim(2) * pixel_bytes, row_bytes = width * pixel_bytes;
    u8* output = node.output(0).as<u8>();
    for (int batch = 0; batch < input.dim(0); ++batch) {
      for (int y = 0; y < height; ++y, output += row_bytes) {
        if (y > 0 && rows[y].index == rows[y - 1].index) {
          memcpy(output, output - row_bytes, row_bytes);
          continue;
        }
        const u8* row = input.as<u8>() + (batch * input.dim(1) + rows[y].index) * input_row_bytes;
        for (int x = 0; x < width; ++x) {
          memcpy(output + x * pixel_bytes, row + columns[x].index * pixel_bytes, pixel_bytes);
        }
      }
    }
    return kTfLiteOk;
  }
};

// A position that lies `fraction` of the way from one input index to another.
struct FloatBlend {
  static FloatBlend Of(int index, Ratio ratio, int last, const Params& params) {
    const f32 shift = params.half_pixel_centers ? 0.5f : 0;
    const f32 position = (index + shift) * ratio.Real() - shift;
    const int before = Clamp(TruncateSaturating<i32>(position), 0, last);
    return {before, before + (position > before && before < last), position - before};
  }

  // For uint8, the order of these operations decides how ties round.
  template <class T>
  [[gnu::always_inline]] static T Mix(FloatBlend y, FloatBlend x, T top_left, T bottom_left,
                                      T top_right, T bottom_right) {
    const f32 down = y.fraction, up = 1 - down, right = x.fraction, left = 1 - right;
    if constexpr (kIsFloat<T>) {
      return top_left * (up * left) + bottom_left * (down * left) + top_right * (up * right) +
             bottom_right * (down * right);
    } else {
      return static_cast<i32>(top_left * up * left + bottom_left * down * left +
                              top_right * up * right + bottom_right * down * right + 0.5f);
    }
  }

  int before, after;
  f32 fraction;
};

// The same in 1024ths, for signed integers. `Wide` holds a value times 2^20.
template <class Wide>
struct FixedBlend {
  static constexpr int kBits = 10, kOne = 1 << kBits;

  static FixedBlend Of(int index, Ratio ratio, int last, const Params& params) {
    const i64 step = (i64{ratio.input} * kOne + ratio.output / 2) / ratio.output;
    const i64 shift = params.half_pixel_centers ? step / 2 - kOne / 2 : 0;
    const i64 position = Clamp<i64>(index * step + shift, 0, i64{last} * kOne);
    const int before = static_cast<int>(position >> kBits), fraction = position & (kOne - 1);
    return {before, before + (fraction > 0), fraction};
  }

  template <class T>
  [[gnu::always_inline]] static T Mix(FixedBlend y, FixedBlend x, T top_left, T bottom_left,
                                      T top_right, T bottom_right) {
    const Wide left = top_left * (kOne - y.fraction) + bottom_left * y.fraction;
    const Wide right = top_right * (kOne - y.fraction) + bottom_right * y.fraction;
    const Wide sum = left * (kOne - x.fraction) + right * x.fraction;
    return static_cast<T>((sum + kOne * kOne / 2 - (sum < 0)) >> 2 * kBits);
  }

  int before, after;
  int fraction;
};

template <class T, class Blend>
struct ResizeBilinear : Resize<Blend> {
  Status Invoke(Node& node) const {
    ParallelInLanes(node, node.input(0).dim(0) * this->height,
                    [&](int begin, int end, int) TFTRIM_IN_LANES {
                      for (int row = begin; row < end; ++row) ResizeRow(node, row);
                    });
    return kTfLiteOk;
  }

  [[gnu::always_inline]] void ResizeRow(Node& node, int row) const {
    const Tensor& input = node.input(0);
    const int channels = input.dim(3), row_length = input.dim(2) * channels;
    const Blend y = this->rows[row % this->height];
    const T* image = input.as<T>() + row / this->height * input.dim(1) * row_length;
    const T *top = image + y.before * row_length, *bottom = image + y.after * row_length;
    T* output = node.output(0).as<T>() + row * this->width * channels;
    for (const Blend x : Span<Blend>{this->columns, this->width}) {
      const ptrdiff_t left = x.before * channels, right = x.after * channels;
      ForEachIndexOverlapping(channels, [=](ptrdiff_t c) {
        output[c] =
            Blend::Mix(y, x, top[left + c], bottom[left + c], top[right + c], bottom[right + c]);
      });
      output += channels;
    }
  }
};

}  // namespace

TFTRIM_MODULE(kernels_resize) {
  TFTRIM_KERNEL(RESIZE_BILINEAR, 4, "T, $i32 -> T", (f32, u8), ResizeBilinear<T, FloatBlend>);
  TFTRIM_KERNEL(RESIZE_BILINEAR, 4, "T, $i32 -> T", (i8), ResizeBilinear<T, FixedBlend<i32>>);
  TFTRIM_KERNEL(RESIZE_BILINEAR, 4, "T, $i32 -> T", (i16), ResizeBilinear<T, FixedBlend<i64>>);
  TFTRIM_KERNEL(RESIZE_NEAREST_NEIGHBOR, 4, "T, $i32 -> T",
                (f8e4m3, f8e5m2, f16, bf16, f32, i8, i16, i32, u8, u16, u32, bool), ResizeNearest);
}

}  // namespace tftrim
