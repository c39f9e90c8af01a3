// The compiler puts this before each of an app's own sources, which so gets a link anchor without
// being edited. The anchor does nothing: a call to it makes the linker take its object file, and
// the static constructors in it, from a static library.
#include "tftrim/export.h"

// Expands its argument, which a prefixing TFTRIM_NAME does not.
#define TFTRIM_EXPANDED_NAME(name) TFTRIM_NAME(name)

#ifdef __cplusplus
extern "C"
#endif
    TFL_CAPI_EXPORT void TFTRIM_EXPANDED_NAME(TFTRIM_APP_ANCHOR)(void) {
}
