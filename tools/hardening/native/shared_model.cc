// Has the checker's runner do each job eight times at once, on interpreters that share one model.
#include "platform/threads.h"
#include "runner/job.h"

namespace runner {

// The runner's own RunJob, which this build renames.
void RunJobAlone(const Api& api, const char* path, uint32_t features, Writer& reply);

namespace {

using tftrim::platform::Monitor;
using tftrim::platform::Thread;

constexpr int kInterpreters = 8;

// Whichever thread asks first loads it.
struct SharedModel {
  Monitor lock;
  TfLiteModel* model;
  void* bytes;
} shared;

template <class Load>
TfLiteModel* LoadOnce(const Load& load) {
  shared.lock.Lock();
  if (!shared.model) shared.model = load();
  TfLiteModel* model = shared.model;
  shared.lock.Unlock();
  return model;
}

Api Sharing(Api api) {
  api.TfLiteModelCreateFromFileWithErrorReporter = [](const char* path, auto report, void* user) {
    return LoadOnce([=] { return TfLiteModelCreateFromFileWithErrorReporter(path, report, user); });
  };
  api.TfLiteModelCreateWithErrorReporter = [](const void* data, size_t size, auto report,
                                              void* user) {
    return LoadOnce([=] {
      // The caller's buffer goes when its own thread is done.
      free(shared.bytes);
      shared.bytes = memcpy(malloc(size), data, size);
      return TfLiteModelCreateWithErrorReporter(shared.bytes, size, report, user);
    });
  };
  api.TfLiteModelDelete = [](TfLiteModel*) {};
  return api;
}

struct Companion : Thread {
  const Api* api;
  const char* path;
  uint32_t features;
};

void Accompany(Thread& thread) {
  const Companion& self = static_cast<Companion&>(thread);
  Writer discarded("/dev/null");
  RunJobAlone(*self.api, self.path, self.features, discarded);
}

}  // namespace

void RunJob(const Api& api, const char* path, uint32_t features, Writer& reply) {
  shared = {};
  if (!shared.lock.Create()) Die("cannot create a lock");
  const Api sharing = Sharing(api);
  Companion companions[kInterpreters - 1];
  for (Companion& companion : companions) {
    companion = {{Accompany, nullptr}, &sharing, path, features};
    if (!StartThread(companion)) Die("cannot start a thread");
  }
  RunJobAlone(sharing, path, features, reply);
  for (Companion& companion : companions) JoinThread(companion);
  TfLiteModelDelete(shared.model);
  free(shared.bytes);
  shared.lock.Destroy();
}

}  // namespace runner
