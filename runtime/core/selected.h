// What the core asks of the source that is generated for each app, beyond options.h.
#pragma once

#include "core/interpreter.h"

namespace tftrim {

// Whether the build was given --fp16.
bool HasHalfKernels();

// ReadSparsity, or nothing if no op of the app takes sparse tensors.
Status ReadSparsityIfUsed(TfLiteInterpreter& interpreter, const schema::SparsityParameters& stored,
                          TfLiteSparsity& sparsity);

// Only copies: the kernels that take sparse tensors check the indices as they expand them.
Status ReadSparsity(TfLiteInterpreter& interpreter, const schema::SparsityParameters& stored,
                    TfLiteSparsity& sparsity);

}  // namespace tftrim
