// Errors from ops and delegates, whose formats may hold any of printf's conversions.
#pragma once

#include "core/errors.h"

namespace tftrim {

void ReportForeign(const ErrorReporter& errors, const char* format, va_list arguments);

}  // namespace tftrim
