// Runs models in a block of the caller's memory, with no use of the heap.
#ifndef TFTRIM_ARENA_H_
#define TFTRIM_ARENA_H_

#include "tensorflow/lite/c/c_api.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TftrimArena TftrimArena;

// The block may have any alignment. Null if it cannot even hold the arena's own records.
TFL_CAPI_EXPORT TftrimArena* TFTRIM_NAME(TftrimArenaCreate)(void* memory, size_t bytes);
// Call it after deleting what the arena holds, and before the block is put to another use.
TFL_CAPI_EXPORT void TFTRIM_NAME(TftrimArenaDelete)(TftrimArena* arena);

// The size of a block in which the same calls would succeed. If one ran out of memory, it is only
// enough to get past that request.
TFL_CAPI_EXPORT size_t TFTRIM_NAME(TftrimArenaBytesNeeded)(const TftrimArena* arena);

// Delete these as usual. Interpreters made with such options take all their memory from the arena.
TFL_CAPI_EXPORT TfLiteModel* TFTRIM_NAME(TftrimModelCreateInArena)(TftrimArena* arena,
                                                                   const void* data, size_t size);
TFL_CAPI_EXPORT TfLiteInterpreterOptions* TFTRIM_NAME(TftrimInterpreterOptionsCreateInArena)(
    TftrimArena* arena);

#ifdef __cplusplus
}
#endif

#endif  // TFTRIM_ARENA_H_
