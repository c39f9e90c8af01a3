// Stands in for this folder in a library that was built without it.
#include "core/model.h"

TfLiteModel* tftrim::WithWeightFiles(TfLiteModel* model, const char*) { return model; }
