// NON_MAX_SUPPRESSION_V4, and _V5, which can lower the scores of overlapping boxes.
#include "kernels/kernel.h"
#include "kernels/support/algorithms/boxes.h"

namespace tftrim {
namespace {

enum Input { kBoxes, kScores, kLimit, kOverlapThreshold, kScoreThreshold, kSigma };
enum Output { kSelectedIndices, kSelectedScores };

struct Candidate {
  int index;
  f32 score;
  int compared;  // with this many of the selected boxes
};

template <bool kSoft>
struct NonMaxSuppression {
  static constexpr int kSelectedCount = kSoft ? 2 : 1;  // the last output

  static Status Prepare(Node& node) {
    const int boxes = node.input(kScores).count();
    TFTRIM_REQUIRE(node, (node.input(kBoxes).shape() == Shape{2, {boxes, 4}}),
                   "each score needs a box of 4 coordinates");
    for (int i = kLimit; i < node.input_count(); ++i) {
      TFTRIM_REQUIRE(node, node.input(i).count() == 1, "input %d must be one number", i);
    }
    node.RequestScratch(boxes, sizeof(Candidate));
    for (int i = 0; i < kSelectedCount; ++i) {
      TFTRIM_TRY(node.ResizeOutput(i, Shape{1, {*node.input(kLimit).as<i32>()}}));
    }
    return node.ResizeOutput(kSelectedCount, Shape{});
  }

  Status Invoke(Node& node) {
    boxes = node.input(kBoxes).as<Box>();
    overlap_threshold = *node.input(kOverlapThreshold).as<f32>();
    score_threshold = *node.input(kScoreThreshold).as<f32>();
    if constexpr (kSoft) {
      const f32 sigma = *node.input(kSigma).as<f32>();
      TFTRIM_REQUIRE(node, sigma >= 0, "sigma must not be negative");
      decay = sigma > 0 ? -0.5f / sigma : 0;
    }
    for (int i = 0; i < kSelectedCount; ++i) {
      if (Tensor& output = node.output(i); output.bytes) memset(output.data.raw, 0, output.bytes);
    }

    Span<Candidate> queue = QueueCandidates(node);
    Span<i32> selected{node.output(kSelectedIndices).as<i32>(), 0};
    for (const int limit = node.output(kSelectedIndices).count();
         queue.size && selected.size < limit;) {
      Candidate& best = queue[0];
      const f32 queued_score = best.score;
      if (!Survives(best, selected)) {
        PopHeap(queue, Weaker{});
      } else if (best.score != queued_score) {
        SiftDown(queue, 0, Weaker{});
      } else {
        if constexpr (kSoft) node.output(kSelectedScores).as<f32>()[selected.size] = best.score;
        selected.data[selected.size++] = PopHeap(queue, Weaker{}).index;
      }
    }
    *node.output(kSelectedCount).data.i32 = selected.size;
    return kTfLiteOk;
  }

  Span<Candidate> QueueCandidates(const Node& node) const {
    const f32* scores = node.input(kScores).as<f32>();
    Span<Candidate> queue{node.scratch<Candidate>(), 0};
    for (int i = 0, count = node.input(kScores).count(); i < count; ++i) {
      if (scores[i] > score_threshold) queue.data[queue.size++] = {i, scores[i], 0};
    }
    MakeHeap(queue, Weaker{});
    return queue;
  }

  // Weighs a candidate against the boxes selected since its last turn.
  bool Survives(Candidate& candidate, Span<i32> selected) const {
    const Box box = boxes[candidate.index].Ordered();
    for (int i = selected.size; i-- > candidate.compared;) {
      const f32 overlap = Overlap(box, boxes[selected[i]].Ordered());
      if (overlap >= overlap_threshold) return false;
      if (kSoft && decay != 0) candidate.score *= expf(decay * overlap * overlap);
      if (!(candidate.score > score_threshold)) return false;
    }
    candidate.compared = selected.size;
    return true;
  }

  const Box* boxes;
  f32 overlap_threshold, score_threshold, decay;
};

}  // namespace

TFTRIM_MODULE(kernels_non_max_suppression) {
  TFTRIM_KERNEL(NON_MAX_SUPPRESSION_V4, 1, "T, T, $i32, T, T -> i32, i32", (f32),
                NonMaxSuppression<false>);
  TFTRIM_KERNEL(NON_MAX_SUPPRESSION_V5, 1, "T, T, $i32, T, T, T -> i32, T, i32", (f32),
                NonMaxSuppression<true>);
}

}  // namespace tftrim
