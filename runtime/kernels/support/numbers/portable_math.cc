#include "kernels/support/numbers/portable_math.h"

#include "core/base.h"

namespace tftrim {
namespace {

// The first part ends in zero bits, so that its small multiples are exact.
constexpr double kLn2High = 0x1.62e42fep-1;
constexpr double kLn2Low = 0x1.f473de6af278fp-30;
constexpr double kLn2 = kLn2High + kLn2Low;
constexpr double kSqrtPi = 1.7724538509055160273;

double PowerOfTwo(int exponent) {
  return __builtin_bit_cast(double, static_cast<uint64_t>(exponent + 1023) << 52);
}

// By its Taylor series, for |x| below ln 2.
double SmallExpm1(double x) {
  double sum = 0;
  for (int term = 18; term > 0; --term) sum = (1 + sum) * x / term;
  return sum;
}

}  // namespace

double PortableExp(double x) {
  if (x != x) return x;
  x = Clamp(x, -750.0, 750.0);
  const int twos = static_cast<int>(x / kLn2);
  const double rest = x - twos * kLn2High - twos * kLn2Low;
  return (1 + SmallExpm1(rest)) * PowerOfTwo(twos / 2) * PowerOfTwo(twos - twos / 2);
}

double PortableExpm1(double x) {
  return __builtin_fabs(x) < kLn2 ? SmallExpm1(x) : PortableExp(x) - 1;
}

double PortableLog(double x) {
  if (!(x > 0)) return x == 0 ? -__builtin_inf() : __builtin_nan("");
  if (x == __builtin_inf()) return x;
  int twos = 0;
  for (; x > 1.5; x /= 2) ++twos;
  for (; x < 0.75; x *= 2) --twos;
  // log x = 2 atanh(ratio), whose series has the odd powers.
  const double ratio = (x - 1) / (x + 1);
  double sum = 0;
  for (int power = 25; power > 0; power -= 2) sum = sum * ratio * ratio + 1.0 / power;
  return twos * kLn2High + (twos * kLn2Low + 2 * ratio * sum);
}

double PortableTanh(double x) {
  const double grown = PortableExpm1(2 * Clamp(x, -20.0, 20.0));
  return grown / (grown + 2);
}

double PortableErfc(double x) {
  if (x < 0) return 2 - PortableErfc(-x);
  const double bell = PortableExp(-x * x) / kSqrtPi;
  if (x < 2) {
    // erf x = 2 bell (x + 2 x^3 / 3 + 4 x^5 / 15 + ...)
    double sum = 1;
    for (int odd = 71; odd > 1; odd -= 2) sum = 1 + sum * 2 * x * x / odd;
    return 1 - 2 * bell * x * sum;
  }
  // Laplace's continued fraction.
  double fraction = x;
  for (int depth = 60; depth > 0; --depth) fraction = x + 0.5 * depth / fraction;
  return bell / fraction;
}

}  // namespace tftrim
