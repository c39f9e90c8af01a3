// Lets kernels on 16-bit floats use the code for float32.
#pragma once

#include "core/node.h"
#include "kernels/support/loops/lanes.h"
#include "kernels/support/numbers/half.h"

namespace tftrim {

template <class T>
void WidenAll(const T* from, int count, f32* to) {
  MapInLanes(from, to, count, [](T value) __attribute__((always_inline)) { return Widen(value); });
}

// For a tensor of float32 or float16.
inline f32 WideAt(const Tensor& tensor, int index) {
  return tensor.type == kTfLiteFloat16 ? Widen(tensor.as<f16>()[index]) : tensor.as<f32>()[index];
}

// A float32 copy of weights or a bias, which is a constant if they are.
class WidenedTensor {
 public:
  // `given` is of float16 or float32, or null.
  Status Prepare(Node& node, const Tensor* given) {
    given_ = given;
    if (!is_narrow() || (given->is_constant() && copy_.data.data)) return kTfLiteOk;
    f32* values;
    const int count = given->count();
    TFTRIM_TRY(given->is_constant() ? node.AllocateLasting(values, count)
                                    : node.Allocate(values, count));
    copy_ = *given;
    copy_.type = kTfLiteFloat32;
    copy_.bytes = count * sizeof(f32);
    copy_.data.f = values;
    if (given->is_constant()) WidenAll(given->as<f16>(), count, values);
    return kTfLiteOk;
  }

  // Call once in each invoke, first.
  void Refresh() const {
    if (is_narrow() && !given_->is_constant()) {
      WidenAll(given_->as<f16>(), given_->count(), copy_.data.f);
    }
  }

  const Tensor* get() const { return is_narrow() ? &copy_ : given_; }

 private:
  bool is_narrow() const { return given_ && given_->type == kTfLiteFloat16; }

  const Tensor* given_;
  Tensor copy_;
};

// Float32 in place of a node's 16-bit first input and output, in scratch memory.
class WideActivations {
 public:
  // Call once the output has its shape.
  void Prepare(Node& node) {
    input_ = node.RequestScratch(node.input(0).count(), sizeof(f32));
    output_ = node.RequestScratch(node.output(0).count(), sizeof(f32));
  }

  // Calls `compute(const f32* input, f32* output)`. `narrow` holds the input's elements.
  template <class T, class Compute>
  Status Run(const Node& node, const T* narrow, const Compute& compute) const {
    f32 *input = node.scratch<f32>(input_), *output = node.scratch<f32>(output_);
    WidenAll(narrow, node.input(0).count(), input);
    compute(input, output);
    MapInLanes(output, node.output(0).as<T>(), node.output(0).count(),
               [](f32 value) { return Narrow<T>(value); });
    return kTfLiteOk;
  }

 private:
  size_t input_;
  size_t output_;
};

// Makes a kernel on 16-bit floats of one with `Compute(node, const f32* input, f32* output)`.
template <class Layer, class T = f16>
struct OnHalves : Layer {
  Status Prepare(Node& node) {
    TFTRIM_TRY(Layer::Prepare(node));
    wide.Prepare(node);
    return kTfLiteOk;
  }

  Status Invoke(Node& node) {
    return wide.Run(node, node.input(0).as<T>(),
                    [&](const f32* input, f32* output) { Layer::Compute(node, input, output); });
  }

  WideActivations wide;
};

}  // namespace tftrim
