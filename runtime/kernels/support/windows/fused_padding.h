// Lets a convolution read the input of the PAD before it, and treat that as padding of its own.
#pragma once

#include "kernels/support/windows/window.h"

namespace tftrim {

// Call it after planning both axes for the node's own input. `source` is the tensor to read.
Status AbsorbPadding(Node& node, WindowAxis& y, WindowAxis& x, const Tensor*& source);

}  // namespace tftrim
