// The reporter that is used when none is given.
#ifndef TENSORFLOW_LITE_STDERR_REPORTER_H_
#define TENSORFLOW_LITE_STDERR_REPORTER_H_

#include <cstdio>

#include "tensorflow/lite/c/c_api.h"
#include "tensorflow/lite/error_reporter.h"

namespace tflite {

struct StderrReporter : ErrorReporter {
  using ErrorReporter::Report;

  int Report(const char* format, va_list arguments) override {
    const int length = std::vfprintf(stderr, format, arguments);
    std::fputc('\n', stderr);
    return length;
  }
};

inline ErrorReporter* DefaultErrorReporter() {
  static StderrReporter reporter;
  return &reporter;
}

namespace internal {

inline ErrorReporter* OrDefault(ErrorReporter* reporter) {
  return reporter ? reporter : DefaultErrorReporter();
}

// Null for the default, so that the runtime uses the system's log, which Android shows.
inline TftrimErrorCallback CallbackFor(ErrorReporter* reporter) {
  if (reporter == DefaultErrorReporter()) return nullptr;
  return [](void* erased, const char* format, va_list arguments) {
    static_cast<ErrorReporter*>(erased)->Report(format, arguments);
  };
}

}  // namespace internal

}  // namespace tflite

#endif  // TENSORFLOW_LITE_STDERR_REPORTER_H_
