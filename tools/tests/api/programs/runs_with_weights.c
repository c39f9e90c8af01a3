// Prints what a model gives for {1, 2}. Its arguments are the model, and then pairs of a weight
// file's name and its path. With any such pair, all is given from memory, at odd addresses.
#include <stdio.h>
#include <stdlib.h>

#include "tftrim/weights.h"

#ifndef FILES_ONLY
static const char* Read(const char* path, size_t* size) {
  enum { kMostBytes = 4096 };
  char* data = (char*)malloc(kMostBytes + 1) + 1;
  FILE* file = fopen(path, "rb");
  *size = fread(data, 1, kMostBytes, file);
  fclose(file);
  return data;
}
#endif

static TfLiteModel* Load(int count, char** arguments) {
#ifndef FILES_ONLY
  if (count > 2) {
    size_t size;
    const char* data = Read(arguments[1], &size);
    TfLiteModel* model = TfLiteModelCreate(data, size);
    for (int i = 2; i < count; i += 2) {
      data = Read(arguments[i + 1], &size);
      if (TftrimModelSetWeights(model, arguments[i], data, size) != kTfLiteOk) return NULL;
    }
    return model;
  }
#endif
  return count == 2 ? TfLiteModelCreateFromFile(arguments[1]) : NULL;
}

int main(int count, char** arguments) {
  float values[] = {1, 2};
  TfLiteModel* model = Load(count, arguments);
  TfLiteInterpreter* interpreter = model ? TfLiteInterpreterCreate(model, NULL) : NULL;
  TfLiteModelDelete(model);
  if (!interpreter || TfLiteInterpreterAllocateTensors(interpreter) != kTfLiteOk) return 1;
  TfLiteTensorCopyFromBuffer(TfLiteInterpreterGetInputTensor(interpreter, 0), values,
                             sizeof(values));
  if (TfLiteInterpreterInvoke(interpreter) != kTfLiteOk) return 1;
  TfLiteTensorCopyToBuffer(TfLiteInterpreterGetOutputTensor(interpreter, 0), values,
                           sizeof(values));
  TfLiteInterpreterDelete(interpreter);
  printf("%f %f\n", values[0], values[1]);
  return 0;
}
