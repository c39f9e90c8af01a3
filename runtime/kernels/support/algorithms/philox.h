// The Philox 4x32-10 random number generator (Salmon et al., 2011), keyed as TensorFlow keys it.
#pragma once

#include "core/base.h"

namespace tftrim {

// Each block of four words is a keyed scramble of its position, so skipping ahead is free.
struct Philox {
  struct Block {
    uint32_t words[4];
  };

  Block Next() {
    Block block{{Low(position), High(position), Low(stream), High(stream)}};
    ++position;
    for (uint32_t round = 0; round < 10; ++round) {
      const uint32_t* words = block.words;
      const uint64_t first = uint64_t{0xD2511F53} * words[0];
      const uint64_t second = uint64_t{0xCD9E8D57} * words[2];
      block = {{High(second) ^ words[1] ^ (Low(key) + round * 0x9E3779B9), Low(second),
                High(first) ^ words[3] ^ (High(key) + round * 0xBB67AE85), Low(first)}};
    }
    return block;
  }

  static uint32_t Low(uint64_t value) { return static_cast<uint32_t>(value); }
  static uint32_t High(uint64_t value) { return static_cast<uint32_t>(value >> 32); }

  uint64_t key;
  uint64_t stream;
  uint64_t position;
};

}  // namespace tftrim
