// For models that keep their weights in other files. A model that is created from a file finds
// them beside it; one that is created from memory must be given them.
//
// A build has this if one of its models needs it, or with `--api external-weights`.
#ifndef TFTRIM_WEIGHTS_H_
#define TFTRIM_WEIGHTS_H_

#include "tensorflow/lite/c/c_api.h"

#ifdef __cplusplus
extern "C" {
#endif

// Gives the content of the weight file that the model calls `name`. Call it before creating an
// interpreter. The data may have any alignment, is not copied, and must outlive the interpreters.
TFL_CAPI_EXPORT TfLiteStatus TFTRIM_NAME(TftrimModelSetWeights)(TfLiteModel* model,
                                                                const char* name, const void* data,
                                                                size_t size);

#ifdef __cplusplus
}
#endif

#endif  // TFTRIM_WEIGHTS_H_
