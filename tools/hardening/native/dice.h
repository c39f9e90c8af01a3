// Random choices, and numbers of the kinds that break programs.
#pragma once

#include <bit>
#include <cstdint>
#include <iterator>
#include <limits>

namespace hardening {

class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) {}

  // 0 if `end` is 0.
  size_t Below(size_t end) {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return (state_ >> 32) * end >> 32;
  }
  bool OneIn(size_t count) { return Below(count) == 0; }

  template <class Items>
  auto& Pick(Items& items) {
    return items[Below(std::size(items))];
  }

  int64_t Integer(int64_t old) {
    switch (Below(8)) {
      case 0:
        return static_cast<uint64_t>(old) + Below(5) - 2;
      case 1:
        return OneIn(2) ? -static_cast<uint64_t>(old) : static_cast<uint64_t>(old) * 2;
      case 2:
      case 3: {
        static constexpr int kBits[] = {3,  4,  5,  6,  7,  8,  15, 16, 28,
                                        29, 30, 31, 31, 31, 32, 62, 63};
        const uint64_t near_power = (uint64_t{1} << Pick(kBits)) + Below(3) - 1;
        return OneIn(4) ? -near_power : near_power;
      }
      case 4:
        return Below(2);
      default:
        return Below(12) - 2;
    }
  }

  int64_t Dimension(int64_t old) {
    return OneIn(4) ? Integer(old) : OneIn(3) ? Below(2) : Below(OneIn(4) ? 70 : 10);
  }

  // Takes and gives the bits of a float.
  int64_t Float(int64_t old) {
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    static constexpr float kOdd[] = {0,
                                     1e-45f,
                                     1e-38f,
                                     1e-20f,
                                     1e-6f,
                                     0.5f,
                                     1,
                                     300,
                                     3e9f,
                                     1e20f,
                                     3.4e38f,
                                     kInfinity,
                                     std::numeric_limits<float>::quiet_NaN()};
    float value = std::bit_cast<float>(static_cast<uint32_t>(old));
    const float factor = uint64_t{1} << Below(OneIn(2) ? 4 : 40);
    value = OneIn(2) ? Pick(kOdd) : OneIn(2) ? value * factor : value / factor;
    return std::bit_cast<uint32_t>(OneIn(5) ? -value : value);
  }

 private:
  uint64_t state_;
};

}  // namespace hardening
