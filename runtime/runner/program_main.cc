// Calls a test program's `main`, renamed by a macro, and writes what it returns to the reply.
// An exit status would not do: under Wine, it looks the same as a crash.
#include "runner/wire.h"

#undef main

extern "C" int ProgramMain(int count, char** arguments);

extern "C" int main(int count, char** arguments) {
  runner::ExitOnCrash();
  const int status = ProgramMain(count, arguments);
  runner::Writer("reply").WriteReturned(status);
  return 0;
}
