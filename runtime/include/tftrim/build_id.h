// Tells an app which build it holds, so that it can ask a server for a model that it can run.
#ifndef TFTRIM_BUILD_ID_H_
#define TFTRIM_BUILD_ID_H_

#include "tftrim/export.h"

#ifdef __cplusplus
extern "C" {
#endif

// The `build_id` of this build's selection.json: 16 lowercase hexadecimal digits, the same on every
// target. The text is never freed.
TFL_CAPI_EXPORT const char* TFTRIM_NAME(TftrimBuildId)(void);

#ifdef __cplusplus
}
#endif

#endif  // TFTRIM_BUILD_ID_H_
