#include "parts/shared/report.h"

namespace tftrim {
namespace {

bool IsOneOf(char letter, const char* letters) {
  while (*letters && *letters != letter) ++letters;
  return *letters != 0;
}

// Divides in 16-bit pieces, because 32-bit Arm has no 64-bit division.
void AppendDigits(Message& message, uint64_t value, unsigned base, int least = 1) {
  uint64_t quotient = 0;
  uint32_t rest = 0;
  for (int shift = 48; shift >= 0; shift -= 16) {
    rest = rest << 16 | (value >> shift & 0xffff);
    quotient = quotient << 16 | (base == 10 ? rest / 10 : rest / 16);
    rest = base == 10 ? rest % 10 : rest % 16;
  }
  if (quotient || least > 1) AppendDigits(message, quotient, base, least - 1);
  const char digit[] = {"0123456789abcdef"[rest], 0};
  message.Append("%s", digit);
}

void AppendReal(Message& message, double value) {
  if (value < 0) message.Append("-");
  value = __builtin_fabs(value);
  if (!(value < 1e9)) return message.Append(value == value ? "huge" : "nan");
  value += 5e-7;
  const uint32_t whole = static_cast<uint32_t>(value);
  message.Append("%zu.", size_t{whole});
  AppendDigits(message, static_cast<uint32_t>((value - whole) * 1e6), 10, 6);
}

}  // namespace

// The runtime imports no vsnprintf. Widths and precisions are ignored.
void ReportForeign(const ErrorReporter& errors, const char* format, va_list arguments) {
  if (errors.callback) return errors.callback(errors.user_data, format, arguments);
  Message message;
  for (; *format; ++format) {
    char letter[] = {*format, 0};
    if (*format != '%' || *++format == '%') {
      message.Append("%s", letter);
      continue;
    }
    size_t bytes = sizeof(int);
    for (; IsOneOf(*format, "0123456789.-+ #*hlztj"); ++format) {
      if (*format == '*') va_arg(arguments, int);
      if (*format == 'l') bytes = sizeof(long);
      if (IsOneOf(*format, "zt")) bytes = sizeof(size_t);
      if (*format == 'j' || (*format == 'l' && format[-1] == 'l')) bytes = 8;
    }
    if (*format == 's') {
      message.Append("%s", va_arg(arguments, const char*));
    } else if (*format == 'c') {
      letter[0] = va_arg(arguments, int);
      message.Append("%s", letter);
    } else if (*format == 'p') {
      AppendDigits(message, reinterpret_cast<uintptr_t>(va_arg(arguments, void*)), 16);
    } else if (IsOneOf(*format, "di")) {
      const int64_t value = bytes == 8 ? va_arg(arguments, int64_t) : va_arg(arguments, int);
      if (value < 0) message.Append("-");
      AppendDigits(message, value < 0 ? -value : value, 10);
    } else if (IsOneOf(*format, "uxX")) {
      const uint64_t value = bytes == 8 ? va_arg(arguments, uint64_t) : va_arg(arguments, unsigned);
      AppendDigits(message, value, *format == 'u' ? 10 : 16);
    } else if (IsOneOf(*format, "feEgG")) {
      AppendReal(message, va_arg(arguments, double));
    } else {
      break;
    }
  }
  errors.Send(message);
}

}  // namespace tftrim
