// Commits a fault on a model, for the tests that prove that the sanitized builds see it.
#include "platform/libc.h"
#include "platform/threads.h"
#include "tensorflow/lite/c/c_api.h"
#include "tftrim/checking.h"

namespace {

TfLiteInterpreter* interpreter;

void Invoke(tftrim::platform::Thread&) { TfLiteInterpreterInvoke(interpreter); }

}  // namespace

// The arguments are a model, and `race` or a tensor whose end is to be overrun.
extern "C" int main(int, char** arguments) {
  TfLiteModel* model = TfLiteModelCreateFromFile(arguments[1]);
  TfLiteInterpreterOptions* options = TfLiteInterpreterOptionsCreate();
  TftrimInterpreterOptionsLimitCpuFeatures(options, 0);
  interpreter = TfLiteInterpreterCreate(model, options);
  if (!interpreter || TfLiteInterpreterAllocateTensors(interpreter) != kTfLiteOk) return 2;
  if (strcmp(arguments[2], "race") == 0) {
    tftrim::platform::Thread threads[] = {{Invoke, nullptr}, {Invoke, nullptr}};
    for (auto& thread : threads) StartThread(thread);
    for (auto& thread : threads) JoinThread(thread);
    return 0;
  }
  const TfLiteTensor* tensor = TfLiteInterpreterGetTensor(interpreter, arguments[2][0] - '0');
  return static_cast<const char*>(TfLiteTensorData(tensor))[TfLiteTensorByteSize(tensor)];
}
