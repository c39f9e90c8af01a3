#pragma once

#include "runner/api.h"
#include "runner/wire.h"

namespace runner {

// Runs the job in the file `path` with the TftrimCpuFeature bits `features`, and writes its
// records.
void RunJob(const Api& api, const char* path, uint32_t features, Writer& reply);

}  // namespace runner
