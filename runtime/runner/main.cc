// Loads a built library, unless it was linked with one, and does what the file `request` in the
// working folder asks.
#include "runner/job.h"

namespace runner {
namespace {

enum class Task : int32_t { kRunJobs = 1, kCallFunction = 2 };

void RunJobs(void* library, Reader request, Writer& reply) {
  const Api api = {library};
  const auto features = static_cast<uint32_t>(request.ReadWord());
  for (int32_t left = request.ReadWord(); left > 0; --left) {
    RunJob(api, request.ReadBlob().data, features, reply);
  }
}

void CallFunction(void* library, const char* name, Writer& reply) {
  reply.WriteReturned(reinterpret_cast<int32_t (*)()>(FindSymbol(library, name))());
}

void Main() {
  ExitOnCrash();
  const FileContent content("request");
  Reader request(content.data());
  if (request.ReadWord() != kWireVersion) Die("the request is for another version of the runner");
  const auto task = static_cast<Task>(request.ReadWord());
  [[maybe_unused]] const char* path = request.ReadBlob().data;
#ifdef RUNNER_IS_LINKED
  void* library = nullptr;
#else
  void* library = OpenLibrary(path);
#endif
  Writer reply("reply");
  if (task == Task::kCallFunction) {
    CallFunction(library, request.ReadBlob().data, reply);
  } else {
    RunJobs(library, request, reply);
  }
}

}  // namespace
}  // namespace runner

extern "C" int main(int count, char** arguments) {
  runner::TakeDeviceArguments(count, arguments);
  runner::Main();
  return 0;
}
