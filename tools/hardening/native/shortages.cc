// Refuses each of a model's requests for memory or a thread in turn: that one alone, and then that
// one with all that follow. Each time there must be an error or the right answer, nothing may leak,
// and an interpreter that failed must give the right answer once the shortage is over.
//
// The arguments are models. It prints a line for each fault, and then its totals.
#include "entry_point.h"

extern "C" {
int dprintf(int descriptor, const char* format, ...);
int __real_pthread_create(void*, const void*, void*, void*);
}

namespace tftrim {
namespace {

constexpr int kNever = INT32_MAX;

struct {
  int first_refused = kNever, last_refused = kNever;
  int requests = 0;
  int live_blocks = 0;
  int threads_refused = 0;
} supply;

bool Refuses() {
  const int request = supply.requests++;
  return request >= supply.first_refused && request <= supply.last_refused;
}

void Ignore(void*, const char*, va_list) {}

// Takes the first node and then fails, so that all it did has to be undone.
TfLiteStatus ClaimAndFail(TfLiteContext* context, TfLiteDelegate* delegate) {
  TfLiteIntArray* plan;
  TFTRIM_TRY(context->GetExecutionPlan(context, &plan));
  int first[] = {Min(plan->size, 1), 0};
  context->ReplaceNodeSubsetsWithDelegateKernels(
      context, {}, reinterpret_cast<TfLiteIntArray*>(first), delegate);
  return kTfLiteError;
}

struct Answers {
  bool operator==(const Answers&) const = default;

  bool are_complete;
  uint64_t digests[2];
};

// With the first shapes, and then with the second.
Answers Ask(EntryPoint& entry) {
  Answers answers{true, {}};
  for (int shapes = 0; shapes < 2; ++shapes) {
    if (!entry.Resize(shapes) || !entry.Run()) return {};
    answers.digests[shapes] = entry.digest();
  }
  return answers;
}

struct Attempt {
  bool has_interpreter;
  int requests;
  Answers during, afterwards;
};

Attempt Try(const char* path, const schema::Model& stored, bool with_delegate, int first_refused,
            int last_refused) {
  supply.requests = 0;
  supply.first_refused = first_refused, supply.last_refused = last_refused;
  Attempt attempt{};
  TfLiteDelegate delegate{};
  delegate.Prepare = ClaimAndFail;
  TfLiteModel* model = TfLiteModelCreateFromFileWithErrorReporter(path, Ignore, nullptr);
  TfLiteInterpreterOptions* options = TfLiteInterpreterOptionsCreate();
  TfLiteInterpreter* interpreter = nullptr;
  if (model && options && GiveWeights(model, stored)) {
    TfLiteInterpreterOptionsSetNumThreads(options, 3);
    TfLiteInterpreterOptionsSetErrorReporter(options, Ignore, nullptr);
    interpreter = TfLiteInterpreterCreate(model, options);
  }
  TfLiteInterpreterOptionsDelete(options);
  TfLiteModelDelete(model);
  attempt.requests = supply.requests;
  if (interpreter) {
    attempt.has_interpreter = true;
    if (with_delegate) TfLiteInterpreterModifyGraphWithDelegate(interpreter, &delegate);
    EntryPoint entry(interpreter, stored);
    attempt.during = Ask(entry);
    attempt.requests = supply.requests;
    supply.first_refused = kNever;
    attempt.afterwards = Ask(entry);
  }
  supply.first_refused = kNever;
  TfLiteInterpreterDelete(interpreter);
  return attempt;
}

struct Totals {
  int models, errors, fallbacks, faults;
};

void TryEachShortage(const char* path, const schema::Model& stored, bool with_delegate,
                     Totals& totals) {
  const int held = supply.live_blocks;
  const Attempt plenty = Try(path, stored, with_delegate, kNever, kNever);
  // Some op cases are meant to fail.
  if (!plenty.during.are_complete) return;
  ++totals.models;
  const bool has_state = plenty.during != plenty.afterwards;
  const bool is_random = plenty.during != Try(path, stored, with_delegate, kNever, kNever).during;

  for (int request = 0; request < plenty.requests; ++request) {
    for (const int last : (int[]){request, kNever}) {
      const Attempt attempt = Try(path, stored, with_delegate, request, last);
      ++(attempt.during.are_complete ? totals.fallbacks : totals.errors);
      const char* fault = nullptr;
      if (attempt.during.are_complete && !is_random && attempt.during != plenty.during) {
        fault = "a wrong answer and no error";
      } else if (attempt.has_interpreter && !attempt.afterwards.are_complete) {
        fault = "it cannot be used again";
      } else if (attempt.has_interpreter && !has_state && attempt.afterwards != plenty.afterwards) {
        fault = "a wrong answer afterwards";
      } else if (supply.live_blocks != held) {
        fault = "a leak";
      }
      if (!fault) continue;
      dprintf(1, "%s: requests %d to %d%s: %s\n", path, request, last,
              with_delegate ? " with a delegate" : "", fault);
      ++totals.faults;
      return;
    }
  }
}

}  // namespace

// These stand in for platform/memory.cc. Reading what was never written changes the answers.
namespace platform {

void* AllocateMemory(size_t bytes) {
  if (Refuses()) return nullptr;
  ++supply.live_blocks;
  return memset(malloc(bytes), supply.requests, bytes);
}

void DropMappedPages(const void*, size_t) {}

void ReleaseMemory(void* memory) {
  supply.live_blocks -= memory != nullptr;
  free(memory);
}

}  // namespace platform

extern "C" {

int __wrap_pthread_create(void* thread, const void* attributes, void* start, void* argument) {
  if (!Refuses()) return __real_pthread_create(thread, attributes, start, argument);
  ++supply.threads_refused;
  return 1;
}

int main(int count, char** arguments) {
  Totals totals{};
  for (int i = 1; i < count; ++i) {
    TfLiteModel* model = TfLiteModelCreateFromFile(arguments[i]);
    if (!model) return 2;
    flat::Reader reader{model->data, model->size};
    TryEachShortage(arguments[i], RootOf(reader), false, totals);
    if (i % 8 == 1) TryEachShortage(arguments[i], RootOf(reader), true, totals);
    TfLiteModelDelete(model);
  }
  dprintf(1, "models=%d errors=%d fallbacks=%d threads_refused=%d faults=%d\n", totals.models,
          totals.errors, totals.fallbacks, supply.threads_refused, totals.faults);
  return totals.faults != 0;
}

}  // extern "C"

}  // namespace tftrim
