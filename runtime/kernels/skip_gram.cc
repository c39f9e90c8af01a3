// The n-grams of a sentence, with up to `max_skip_size` words left out between any two.
#include "kernels/kernel.h"
#include "kernels/support/movement/strings.h"

namespace tftrim {
namespace {

class SkipGram {
 public:
  Status Prepare(Node& node) {
    const Tensor& input = node.input(0);
    TFTRIM_REQUIRE(node, input.count() > 0, "it needs a sentence");
    TFTRIM_TRY(RequireStrings(node, input));
    const Text sentence = StringAt(input, 0);
    TFTRIM_TRY(node.Allocate(words_.data, sentence.size / 2 + 1));
    Split(sentence);
    TFTRIM_TRY(node.Allocate(chosen_, words_.size));

    int count = 0;
    size_t bytes = 0;
    const bool fits = ForEachGram(node, [&](Span<const int> gram) {
      ++count;
      for (const int word : gram) bytes += words_[word].size + 1;
      return bytes <= kMaxBytes;
    });
    TFTRIM_REQUIRE(node, fits, "the n-grams exceed 256 MB");
    TFTRIM_TRY(node.Allocate(grams_, count));
    TFTRIM_TRY(node.Allocate(letters_, bytes));
    return node.ResizeOutput(0, Shape{1, {count}});
  }

  Status Invoke(Node& node) {
    Text* next = grams_;
    char* end = letters_;
    ForEachGram(node, [&](Span<const int> gram) {
      const char* start = end;
      for (const int word : gram) {
        memcpy(end, words_[word].data, words_[word].size);
        end += words_[word].size;
        *end++ = ' ';
      }
      *next++ = {start, static_cast<int>(end - start) - 1};
      return true;
    });
    return WriteStrings(node, 0, [&](int i) { return grams_[i]; });
  }

 private:
  // Their number can grow exponentially with the options.
  static constexpr size_t kMaxBytes = 1 << 28;

  static bool IsSpace(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

  // As in TensorFlow Lite, a single leading space sticks to the first word, which is then lost
  // unless it ends the sentence.
  void Split(Text sentence) {
    words_.size = 0;
    int start = 0;
    for (int i = 1; i < sentence.size; ++i) {
      if (!IsSpace(sentence[i])) continue;
      if (!IsSpace(sentence[start])) words_[words_.size++] = {&sentence[start], i - start};
      start = i + 1;
    }
    if (start < sentence.size) words_[words_.size++] = {&sentence[start], sentence.size - start};
  }

  // Depth first, each gram after those that extend it. Stops with false as soon as `take` does.
  template <class Take>
  bool ForEachGram(const Node& node, const Take& take) const {
    const auto& params = node.params<TfLiteSkipGramParams>();
    const int longest = params.ngram_size;
    if (longest < 1 || longest > words_.size) return true;
    for (int size = 0, word = 0;;) {
      const int still_needed = params.include_all_ngrams ? 1 : longest - size;
      const bool is_near = size == 0 || word - chosen_[size - 1] - 1 <= params.max_skip_size;
      if (size < longest && is_near && still_needed <= words_.size - word) {
        chosen_[size++] = word++;
        continue;
      }
      if (size == 0) return true;
      if ((params.include_all_ngrams || size == longest) && !take({chosen_, size})) return false;
      word = chosen_[--size] + 1;
    }
  }

  Span<Text> words_;
  int* chosen_;
  Text* grams_;
  char* letters_;
};

}  // namespace

TFTRIM_MODULE(kernels_skip_gram) { TFTRIM_KERNEL(SKIP_GRAM, 1, "$T -> T", (str), SkipGram); }

}  // namespace tftrim
