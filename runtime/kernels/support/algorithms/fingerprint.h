// The hash that FarmHash (Geoff Pike, 2014) fixes for ever as Fingerprint64.
#pragma once

#include "core/base.h"

namespace tftrim {

// `size` is at least 4.
uint64_t Fingerprint64(const uint8_t* bytes, size_t size);

}  // namespace tftrim
