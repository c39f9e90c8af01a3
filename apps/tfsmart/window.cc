#include "window.h"

#include <stddef.h>

#include "tensorflow/lite/c/builtin_op_data.h"
#include "tftrim/graph.h"

namespace tfsmart {
namespace {

// A graph of one RESIZE_BILINEAR node, built by hand.
class Scaler {
 public:
  Scaler() : interpreter_(TftrimInterpreterCreateEmpty(nullptr)) {}
  Scaler(const Scaler&) = delete;
  ~Scaler() { TfLiteInterpreterDelete(interpreter_); }

  bool Build(int from_width, int from_height, int width, int height) {
    enum { kImage, kSize, kScaled, kTensors };
    const int inputs[] = {kImage, kSize};
    const int outputs[] = {kScaled};
    const int image_dims[] = {1, from_height, from_width, 1};
    const int size_dims[] = {2};
    size_[0] = height;
    size_[1] = width;
    const TftrimTensorParameters image = {.type = kTfLiteFloat32, .dims = image_dims, .rank = 4};
    const TftrimTensorParameters size = {.type = kTfLiteInt32,
                                         .dims = size_dims,
                                         .rank = 1,
                                         .constant = size_,
                                         .constant_bytes = sizeof(size_)};
    const TftrimTensorParameters scaled = {.type = kTfLiteFloat32};
    TfLiteRegistration resize;
    const TftrimNodeParameters node = {&resize, inputs, 2, outputs, 1, &params_};
    return interpreter_ && TftrimFindOp(kTfLiteBuiltinResizeBilinear, nullptr, 1, &resize) &&
           TftrimInterpreterAddTensors(interpreter_, kTensors, nullptr) == kTfLiteOk &&
           TftrimInterpreterSetTensor(interpreter_, kImage, &image) == kTfLiteOk &&
           TftrimInterpreterSetTensor(interpreter_, kSize, &size) == kTfLiteOk &&
           TftrimInterpreterSetTensor(interpreter_, kScaled, &scaled) == kTfLiteOk &&
           TftrimInterpreterSetInputs(interpreter_, inputs, 1) == kTfLiteOk &&
           TftrimInterpreterSetOutputs(interpreter_, outputs, 1) == kTfLiteOk &&
           TftrimInterpreterAddNode(interpreter_, &node, nullptr) == kTfLiteOk &&
           TfLiteInterpreterAllocateTensors(interpreter_) == kTfLiteOk;
  }

  float* input() const { return TfLiteInterpreterGetInputTensor(interpreter_, 0)->data.f; }

  bool Run(float* values) const {
    const TfLiteTensor* output = TfLiteInterpreterGetOutputTensor(interpreter_, 0);
    return TfLiteInterpreterInvoke(interpreter_) == kTfLiteOk &&
           TfLiteTensorCopyToBuffer(output, values, output->bytes) == kTfLiteOk;
  }

 private:
  TfLiteInterpreter* interpreter_;
  int32_t size_[2] = {};
  TfLiteResizeBilinearParams params_ = {.align_corners = false, .half_pixel_centers = true};
};

int Round(float value) { return static_cast<int>(value + (value < 0 ? -0.5f : 0.5f)); }

int Clamp(int value, int limit) { return value < 0 ? 0 : value > limit ? limit : value; }

// One side of the window, in blocks of whole pixels. Bilinear scaling reads two values in each
// direction, so a large window is first averaged in blocks, or thin strokes would be skipped.
struct Blocks {
  Blocks(float centre, float length, int scaled_length)
      : pixels(length > scaled_length ? Round(length / scaled_length) : 1),
        count(length > 1 ? Round(length / pixels) : 1),
        start(Round(centre - count * pixels / 2.0f)) {}

  int Edge(int block, int limit) const { return Clamp(start + block * pixels, limit); }

  int pixels;
  int count;
  int start;
};

void Crop(const TfsmartImage& image, const Blocks& across, const Blocks& down, float* means) {
  const float area = static_cast<float>(across.pixels) * down.pixels;
  for (int row = 0; row < down.count; ++row) {
    for (int column = 0; column < across.count; ++column) {
      const int left = across.Edge(column, image.width);
      const int right = across.Edge(column + 1, image.width);
      float sum = 0;
      for (int y = down.Edge(row, image.height); y < down.Edge(row + 1, image.height); ++y) {
        const uint8_t* pixels = image.pixels + static_cast<size_t>(y) * image.row_bytes;
        for (int x = left; x < right; ++x) sum += pixels[x];
      }
      *means++ = sum / area;
    }
  }
}

// Leaves a mean of 0 and a mean distance from it near 1.
void EvenOutLight(float* values, int count) {
  float sum = 0;
  for (int i = 0; i < count; ++i) sum += values[i];
  const float mean = sum / count;
  float distance = 0;
  for (int i = 0; i < count; ++i) distance += __builtin_fabsf(values[i] - mean);
  const float contrast = distance / count + 1;
  for (int i = 0; i < count; ++i) values[i] = (values[i] - mean) / contrast;
}

}  // namespace

bool CutWindow(const TfsmartImage& image, const TfsmartBox& window, int width, int height,
               float* values) {
  const Blocks across(window.x, window.width, width);
  const Blocks down(window.y, window.height, height);
  Scaler scaler;
  if (!scaler.Build(across.count, down.count, width, height)) return false;
  Crop(image, across, down, scaler.input());
  if (!scaler.Run(values)) return false;
  EvenOutLight(values, width * height);
  return true;
}

}  // namespace tfsmart
