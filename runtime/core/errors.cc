#include "core/errors.h"

#include "core/schema.h"
#include "platform/platform.h"

namespace tftrim {
namespace {

void Call(const ErrorReporter& reporter, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  reporter.callback(reporter.user_data, format, arguments);
  va_end(arguments);
}

// The ops' names are half of a small library's text. Three of their letters fit in 16 bits.
constexpr char kLetters[] = "\0*_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr unsigned kRadix = sizeof(kLetters) - 1;

constexpr struct PackedOpNames {
  uint16_t triples[sizeof(schema::kOpNames) / 3 + 1] = {};

  constexpr PackedOpNames() {
    for (size_t i = sizeof(schema::kOpNames); i-- > 0;) {
      unsigned digit = 0;
      while (kLetters[digit] != schema::kOpNames[i]) ++digit;
      triples[i / 3] = triples[i / 3] * kRadix + digit;
    }
  }
} kPackedOpNames;

}  // namespace

void Message::Put(char letter) {
  if (length_ + 1 == sizeof(text_)) return;
  text_[length_++] = letter;
  text_[length_] = 0;
}

void Message::PutNumber(size_t value) {
  if (value >= 10) PutNumber(value / 10);
  Put('0' + value % 10);
}

void Message::AppendList(const char* format, va_list arguments) {
  for (; *format; ++format) {
    if (*format != '%') {
      Put(*format);
    } else if (format[1] == 's') {
      for (const char* text = va_arg(arguments, const char*); text && *text; ++text) Put(*text);
      ++format;
    } else if (format[1] == 'd') {
      const int64_t value = va_arg(arguments, int);
      if (value < 0) Put('-');
      PutNumber(value < 0 ? -value : value);
      ++format;
    } else if (format[1] == 'z' && format[2] == 'u') {
      PutNumber(va_arg(arguments, size_t));
      format += 2;
    } else {
      // The size of this argument is unknown, so no later one can be read.
      while (*format) Put(*format++);
      return;
    }
  }
}

void Message::Append(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  AppendList(format, arguments);
  va_end(arguments);
}

void Message::AppendBuiltinName(int code) {
  const size_t start = length_;
  unsigned names_left = code;
  for (unsigned triple : kPackedOpNames.triples) {
    for (int i = 0; i < 3; ++i, triple /= kRadix) {
      const char letter = kLetters[triple % kRadix];
      names_left -= letter == 0;
      if (letter == 0 || names_left != 0) continue;
      letter == '*' ? Append("STABLEHLO") : Put(letter);
    }
  }
  if (length_ == start) Append("UNKNOWN");
}

Status ErrorReporter::Send(const Message& message) const {
  if (is_muted) return kTfLiteError;
  if (callback) {
    Call(*this, "%s", message.text());
  } else {
    platform::Log(message.text());
  }
  return kTfLiteError;
}

Status ErrorReporter::Fail(const char* format, ...) const {
  Message message;
  va_list arguments;
  va_start(arguments, format);
  message.AppendList(format, arguments);
  va_end(arguments);
  return Send(message);
}

Status ErrorReporter::FailOutOfMemory() const {
  is_muted = false;
  return Fail("Out of memory.");
}

const char* TypeName(TfLiteType type) {
  const char* name = schema::kTypeNames;
  for (int skipped = 0; *name && skipped != type; ++skipped) name += strlen(name) + 1;
  return *name ? name : "UNKNOWN";
}

}  // namespace tftrim
