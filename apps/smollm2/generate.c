// Continues a row of tokens with a language model, and prints each new token on a line.
//
//   generate MODEL THREADS MOST_NEW_TOKENS STOP_TOKEN TOKEN...
//
// The model has two signatures. Each takes `tokens`, their positions as `input_pos`, and the cache
// of earlier tokens as `kv_cache_*`, and gives the cache back with the new tokens in it.
// `prefill_64` takes many tokens at once. `decode` takes one, and also gives the next one's scores.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tensorflow/lite/c/c_api.h"

enum { kPrefillTokens = 64, kFirstTokenArgument = 5 };

static void Require(int condition, const char* problem) {
  if (condition) return;
  fprintf(stderr, "Error: %s\n", problem);
  exit(1);
}

static TfLiteSignatureRunner* OpenSignature(const TfLiteInterpreter* interpreter, const char* key) {
  TfLiteSignatureRunner* runner = TfLiteInterpreterGetSignatureRunner(interpreter, key);
  Require(runner != NULL, "The model needs the signatures prefill_64 and decode.");
  Require(TfLiteSignatureRunnerAllocateTensors(runner) == kTfLiteOk, "Allocating failed.");
  return runner;
}

static void SetInput(TfLiteSignatureRunner* runner, const char* name, const void* data,
                     size_t size) {
  TfLiteTensor* input = TfLiteSignatureRunnerGetInputTensor(runner, name);
  Require(input && TfLiteTensorCopyFromBuffer(input, data, size) == kTfLiteOk,
          "The model's inputs are not those of a language model.");
}

// Gives `runner` the cache that `previous` wrote, or an empty one if there is no `previous`.
static void PassCache(const TfLiteSignatureRunner* previous, TfLiteSignatureRunner* runner) {
  for (size_t i = 0; i < TfLiteSignatureRunnerGetInputCount(runner); ++i) {
    const char* name = TfLiteSignatureRunnerGetInputName(runner, (int32_t)i);
    if (strncmp(name, "kv_cache_", strlen("kv_cache_")) != 0) continue;
    if (previous) {
      const TfLiteTensor* cache = TfLiteSignatureRunnerGetOutputTensor(previous, name);
      SetInput(runner, name, TfLiteTensorData(cache), TfLiteTensorByteSize(cache));
    } else {
      TfLiteTensor* cache = TfLiteSignatureRunnerGetInputTensor(runner, name);
      memset(TfLiteTensorData(cache), 0, TfLiteTensorByteSize(cache));
    }
  }
}

// Runs `count` tokens, of which the first is at `start`.
static void Run(const TfLiteSignatureRunner* previous, TfLiteSignatureRunner* runner,
                const int32_t* tokens, int count, int start) {
  int32_t positions[kPrefillTokens];
  for (int i = 0; i < count; ++i) positions[i] = start + i;
  PassCache(previous, runner);
  SetInput(runner, "tokens", tokens, count * sizeof(int32_t));
  SetInput(runner, "input_pos", positions, count * sizeof(int32_t));
  Require(TfLiteSignatureRunnerInvoke(runner) == kTfLiteOk, "Running the model failed.");
}

static int32_t LikeliestToken(const TfLiteSignatureRunner* decode) {
  const TfLiteTensor* logits = TfLiteSignatureRunnerGetOutputTensor(decode, "logits");
  const float* scores = TfLiteTensorData(logits);
  const int32_t count = (int32_t)(TfLiteTensorByteSize(logits) / sizeof(float));
  int32_t best = 0;
  for (int32_t token = 1; token < count; ++token) {
    if (scores[token] > scores[best]) best = token;
  }
  return best;
}

static void Generate(const TfLiteInterpreter* interpreter, char** prompt, int prompt_length,
                     int most_new_tokens, int32_t stop_token) {
  TfLiteSignatureRunner* prefill = OpenSignature(interpreter, "prefill_64");
  TfLiteSignatureRunner* decode = OpenSignature(interpreter, "decode");
  const int room = TfLiteTensorDim(TfLiteSignatureRunnerGetInputTensor(decode, "kv_cache_k_0"), 1);
  if (prompt_length > room) {
    fprintf(stderr, "Error: The prompt has %d tokens, and the cache holds %d. Shorten it.\n",
            prompt_length, room);
    exit(2);
  }

  // Prefill gives no scores, so the prompt's last token is left to decode. Padding does no harm:
  // no token looks at a later position, and decode overwrites each before it is looked at.
  const int last = prompt_length - 1;
  const TfLiteSignatureRunner* previous = NULL;
  for (int start = 0; start < last; start += kPrefillTokens) {
    int32_t tokens[kPrefillTokens] = {0};
    for (int i = 0; i < kPrefillTokens && start + i < last; ++i)
      tokens[i] = atoi(prompt[start + i]);
    Run(previous, prefill, tokens, kPrefillTokens, start);
    previous = prefill;
  }

  int32_t token = atoi(prompt[last]);
  for (int made = 0; made < most_new_tokens; ++made) {
    if (last + made == room) {
      fprintf(stderr, "The answer ends here, since the cache holds %d tokens.\n", room);
      break;
    }
    Run(previous, decode, &token, 1, last + made);
    previous = decode;
    token = LikeliestToken(decode);
    printf("%d\n", (int)token);
    fflush(stdout);
    if (token == stop_token) break;
  }
  TfLiteSignatureRunnerDelete(prefill);
  TfLiteSignatureRunnerDelete(decode);
}

int main(int argc, char** argv) {
  if (argc <= kFirstTokenArgument) {
    fprintf(stderr, "Usage: %s MODEL THREADS MOST_NEW_TOKENS STOP_TOKEN TOKEN...\n", argv[0]);
    return 2;
  }
  TfLiteModel* model = TfLiteModelCreateFromFile(argv[1]);
  Require(model != NULL, "The model did not load.");
  TfLiteInterpreterOptions* options = TfLiteInterpreterOptionsCreate();
  TfLiteInterpreterOptionsSetNumThreads(options, atoi(argv[2]));
  TfLiteInterpreter* interpreter = TfLiteInterpreterCreate(model, options);
  TfLiteInterpreterOptionsDelete(options);
  TfLiteModelDelete(model);
  Require(interpreter != NULL, "This library was not built for the model.");

  Generate(interpreter, argv + kFirstTokenArgument, argc - kFirstTokenArgument, atoi(argv[3]),
           atoi(argv[4]));
  TfLiteInterpreterDelete(interpreter);
  return 0;
}
