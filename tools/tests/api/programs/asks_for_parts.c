// Exits with 0 only if the library takes a delegate and a custom op, and makes arenas and graphs.
#include "tftrim/arena.h"
#include "tftrim/graph.h"

static TfLiteStatus TakeNothing(TfLiteContext* context, TfLiteDelegate* delegate) {
  return context && delegate ? kTfLiteOk : kTfLiteError;
}

int main(int argc, char** argv) {
  static char block[256];
  static TfLiteDelegate delegate = {.Prepare = TakeNothing};
  static TfLiteRegistration op;
  TfLiteModel* model = TfLiteModelCreateFromFile(argv[argc - 1]);
  TfLiteInterpreterOptions* delegated = TfLiteInterpreterOptionsCreate();
  TfLiteInterpreterOptions* extended = TfLiteInterpreterOptionsCreate();
  TfLiteInterpreterOptionsAddDelegate(delegated, &delegate);
  TfLiteInterpreterOptionsAddCustomOp(extended, "Unused", &op, 1, 1);
  return !TfLiteInterpreterCreate(model, delegated) + !TfLiteInterpreterCreate(model, extended) +
         !TftrimArenaCreate(block, sizeof(block)) + !TftrimInterpreterCreateEmpty(NULL);
}
