#include "window.h"

#include <stddef.h>

namespace tfsmart {
namespace {

// The weights, along one axis, of the pixels that make one scaled value. The triangle widens as
// the image shrinks, so that thin strokes are averaged and not skipped.
class Triangle {
 public:
  Triangle(float centre, float step) : centre_(centre), radius_(step > 1 ? step : 1) {}

  // The pixels in [begin, end) include all with a weight, and some that are outside the image.
  int begin() const { return static_cast<int>(centre_ - radius_) - 1; }
  int end() const { return static_cast<int>(centre_ + radius_) + 1; }

  float Weight(int pixel) const {
    const float weight = radius_ - __builtin_fabsf(static_cast<float>(pixel) + 0.5f - centre_);
    return weight > 0 ? weight : 0;
  }

  float TotalWeight() const {
    float total = 0;
    for (int pixel = begin(); pixel < end(); ++pixel) total += Weight(pixel);
    return total;
  }

 private:
  float centre_;
  float radius_;
};

int Clamp(int value, int limit) { return value < 0 ? 0 : value > limit ? limit : value; }

float Sample(const TfsmartImage& image, const Triangle& across, const Triangle& down) {
  const int left = Clamp(across.begin(), image.width);
  const int right = Clamp(across.end(), image.width);
  const int bottom = Clamp(down.end(), image.height);
  float sum = 0;
  for (int y = Clamp(down.begin(), image.height); y < bottom; ++y) {
    const uint8_t* row = image.pixels + static_cast<size_t>(y) * image.row_bytes;
    float row_sum = 0;
    for (int x = left; x < right; ++x) row_sum += across.Weight(x) * row[x];
    sum += down.Weight(y) * row_sum;
  }
  return sum / (across.TotalWeight() * down.TotalWeight());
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

void CutWindow(const TfsmartImage& image, const TfsmartBox& window, int width, int height,
               float* values) {
  const float step_x = window.width / width;
  const float step_y = window.height / height;
  for (int y = 0; y < height; ++y) {
    const Triangle down(window.y + (y + 0.5f - height / 2.0f) * step_y, step_y);
    for (int x = 0; x < width; ++x) {
      const Triangle across(window.x + (x + 0.5f - width / 2.0f) * step_x, step_x);
      values[y * width + x] = Sample(image, across, down);
    }
  }
  EvenOutLight(values, width * height);
}

}  // namespace tfsmart
