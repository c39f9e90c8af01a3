// Compares what the compiler works out while compiling with what armv7's helpers give when run.
// Ends with 0, or with the number of the first line whose expectation fails.
#include <stdint.h>

namespace {

constexpr int kCases = 3000;

// Values of every length, with runs of zeros and ones that put conversions at and near ties.
constexpr uint64_t Operand(uint64_t seed) {
  uint64_t bits = (seed + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
  const uint64_t ends = bits & 0xffffff8000000001;
  const uint64_t values[] = {bits, bits >> bits % 64, ends, ends >> bits % 11, 1ull << bits % 64};
  return seed % 2 ? values[seed % 5] : -values[seed % 5];
}

template <class Function>
[[gnu::noinline, clang::minsize]] uint64_t AtRunTime(volatile uint64_t a, volatile uint64_t b) {
  return Function{}(a, b);
}

template <class Function>
bool Agrees(Function) {
  struct Table {
    uint64_t a[kCases], b[kCases], result[kCases];
  };
  static constexpr Table kExpected = [] {
    Table table{};
    for (int i = 0; i < kCases; ++i) {
      table.a[i] = Operand(i);
      table.b[i] = Operand(i / 3 + kCases);
      table.result[i] = Function{}(table.a[i], table.b[i]);
    }
    return table;
  }();
  for (int i = 0; i < kCases; ++i) {
    if (AtRunTime<Function>(kExpected.a[i], kExpected.b[i]) != kExpected.result[i]) return false;
  }
  return true;
}

template <class T>
constexpr T Divisor(uint64_t bits) {
  return T(bits) == 0 || T(bits) == T(-1) ? 7 : T(bits);
}

constexpr uint64_t Bits(double value) { return __builtin_bit_cast(uint64_t, value); }
constexpr double AsDouble(uint64_t a, uint64_t b) { return double(int64_t(a) / 2) / (b % 7 + 1); }

}  // namespace

#define EXPECT_SAME(expression) \
  if (!Agrees([](uint64_t a, uint64_t b) -> uint64_t { return expression; })) return __LINE__

extern "C" int main(int, char**) {
  EXPECT_SAME(uint32_t(a) / Divisor<uint32_t>(b));
  EXPECT_SAME(uint32_t(a) % Divisor<uint32_t>(b));
  EXPECT_SAME(int32_t(a) / Divisor<int32_t>(b));
  EXPECT_SAME(int32_t(a) % Divisor<int32_t>(b));
  EXPECT_SAME(a / Divisor<uint64_t>(b));
  EXPECT_SAME(a % Divisor<uint64_t>(b));
  EXPECT_SAME(int64_t(a) / Divisor<int64_t>(b));
  EXPECT_SAME(int64_t(a) % Divisor<int64_t>(b));
  EXPECT_SAME(a << b % 64);
  EXPECT_SAME(a >> b % 64);
  EXPECT_SAME(int64_t(a) >> b % 64);
  EXPECT_SAME(Bits(double(a)));
  EXPECT_SAME(Bits(double(int64_t(a))));
  EXPECT_SAME(Bits(float(a)));
  EXPECT_SAME(Bits(float(int64_t(a))));
  EXPECT_SAME(int64_t(AsDouble(a, b)));
  EXPECT_SAME(int64_t(float(AsDouble(a, b))));
  EXPECT_SAME(uint64_t(3 * AsDouble(a >> 1, b)));
  EXPECT_SAME(uint64_t(float(3 * AsDouble(a >> 1, b))));
  return 0;
}
