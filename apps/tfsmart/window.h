// Turns a part of an image into a model's input.
#ifndef TFSMART_WINDOW_H_
#define TFSMART_WINDOW_H_

#include "tfsmart.h"

namespace tfsmart {

// Scales `window` to `width` by `height` values and evens out their light, as `cut_window` in
// models/tfsmart/examples.py does for training. What lies outside the image is black. False if the
// runtime fails.
bool CutWindow(const TfsmartImage& image, const TfsmartBox& window, int width, int height,
               float* values);

}  // namespace tfsmart

#endif  // TFSMART_WINDOW_H_
