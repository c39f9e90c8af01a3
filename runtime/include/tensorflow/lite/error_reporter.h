// Where the C++ API sends errors.
#ifndef TENSORFLOW_LITE_ERROR_REPORTER_H_
#define TENSORFLOW_LITE_ERROR_REPORTER_H_

#include <cstdarg>

#include "tftrim/export.h"

namespace tflite {

class ErrorReporter {
 public:
  virtual ~ErrorReporter() = default;
  virtual int Report(const char* format, va_list arguments) = 0;

  int Report(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int result = Report(format, arguments);
    va_end(arguments);
    return result;
  }

  int ReportError(void*, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int result = Report(format, arguments);
    va_end(arguments);
    return result;
  }
};

}  // namespace tflite

#define TF_LITE_REPORT_ERROR(reporter, ...) \
  static_cast< ::tflite::ErrorReporter*>(reporter)->Report(__VA_ARGS__)

#endif  // TENSORFLOW_LITE_ERROR_REPORTER_H_
