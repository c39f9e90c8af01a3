// STABLEHLO_RNG_BIT_GENERATOR. Its state is a key and a position, and it gives out the next state.
#include "kernels/kernel.h"
#include "kernels/support/algorithms/philox.h"

namespace tftrim {
namespace {

// Threefry 2x32-20 (Salmon et al., 2011).
struct Threefry {
  struct Block {
    u32 words[2];
  };

  Block Next() {
    constexpr int kRotations[] = {13, 15, 26, 6, 17, 29, 16, 24};
    const u32 low = Philox::Low(key), high = Philox::High(key);
    const u32 keys[] = {low, high, low ^ high ^ 0x1BD11BDA};
    u32 a = Philox::Low(position) + low, b = Philox::High(position) + high;
    ++position;
    for (u32 round = 1; round <= 20; ++round) {
      a += b;
      b = __builtin_rotateleft32(b, kRotations[(round - 1) % 8]) ^ a;
      if (round % 4 != 0) continue;
      a += keys[round / 4 % 3];
      b += keys[(round / 4 + 1) % 3] + round / 4;
    }
    return {{a, b}};
  }

  u64 key;
  u64 position;
};

// Returns the position after the last block that was begun.
template <class Generator>
u64 FillWithBits(Generator generator, Tensor& output) {
  for (size_t done = 0; done < output.bytes;) {
    const auto block = generator.Next();
    const size_t bytes = Min(sizeof(block), output.bytes - done);
    memcpy(output.as<u8>() + done, &block, bytes);
    done += bytes;
  }
  return generator.position;
}

struct RngBitGenerator {
  static bool IsThreefry(const Node& node) {
    return node.params<TfLiteStablehloRngBitGeneratorParams>().algorithm ==
           kTfLiteRngAlgorithmThreefry;
  }

  static Status Prepare(Node& node) {
    const Tensor& state = node.input(0);
    TFTRIM_REQUIRE(
        node, state.rank() == 1 && (state.dim(0) == 2 || (state.dim(0) == 3 && !IsThreefry(node))),
        "the state must be two numbers, or for Philox three");
    TFTRIM_TRY(node.ResizeOutput(0, state.shape()));
    return node.ResizeOutput(1, node.output(1).shape());  // Only the model says how much is wanted.
  }

  static Status Invoke(Node& node) {
    u64* state = node.output(0).as<u64>();
    memcpy(state, node.input(0).data.data, node.output(0).bytes);
    const u64 stream = state[node.input(0).count() == 3 ? 2 : 0];
    state[1] = IsThreefry(node) ? FillWithBits(Threefry{state[0], state[1]}, node.output(1))
                                : FillWithBits(Philox{state[0], stream, state[1]}, node.output(1));
    return kTfLiteOk;
  }
};

}  // namespace

TFTRIM_MODULE(kernels_stablehlo_rng_bit_generator) {
  TFTRIM_KERNEL(STABLEHLO_RNG_BIT_GENERATOR, 1, "u64 -> u64, T", (i32, i64, u32, u64),
                RngBitGenerator);
}

}  // namespace tftrim
