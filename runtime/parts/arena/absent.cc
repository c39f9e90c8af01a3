// Stands in for this folder in a library that was built without it.
#include "core/errors.h"
#include "tftrim/arena.h"

TftrimArena* TFTRIM_NAME(TftrimArenaCreate)(void*, size_t) {
  tftrim::ErrorReporter{}.Fail("This runtime was built without arenas: build it with --api arena.");
  return nullptr;
}
