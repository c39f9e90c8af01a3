// TFLite_Detection_PostProcess: turns a single-shot detector's raw outputs into its best boxes.
#include "kernels/kernel.h"
#include "kernels/support/algorithms/boxes.h"
#include "kernels/support/loops/combiners.h"
#include "kernels/support/options/flexbuffer.h"

namespace tftrim {
namespace {

enum Input { kEncodings, kScores, kAnchors };
enum Output { kBoxes, kClasses, kBoxScores, kCount };
enum Coordinate { kY, kX, kHeight, kWidth, kCoordinates };

struct Candidate {
  int index;  // of its anchor
  f32 score;
};

f32 Real(f32 value, const Tensor&) { return value; }
f32 Real(u8 value, const Tensor& tensor) {
  return (value - tensor.params.zero_point) * tensor.params.scale;
}

f32 RealAt(const Tensor& tensor, int index) {
  return tensor.type == kTfLiteUInt8 ? Real(tensor.as<u8>()[index], tensor)
                                     : tensor.as<f32>()[index];
}

// Writes the outputs' slots, which start zeroed.
class Detections {
 public:
  explicit Detections(Node& node)
      : boxes_(node.output(kBoxes).as<Box>()),
        classes_(node.output(kClasses).as<f32>()),
        scores_(node.output(kBoxScores).as<f32>()) {
    for (int i = 0; i < kCount; ++i) {
      if (Tensor& output = node.output(i); output.bytes) memset(output.data.raw, 0, output.bytes);
    }
  }

  f32 score(int slot) const { return scores_[slot]; }

  void Set(int slot, const Box& box, f32 class_index, f32 score) {
    boxes_[slot] = box;
    classes_[slot] = class_index;
    scores_[slot] = score;
  }

  // Overwrites the slot `last`, keeping the slots up to it sorted. Earlier entries win ties.
  void Insert(int last, const Box& box, f32 class_index, f32 score) {
    for (; last > 0 && scores_[last - 1] < score; --last) {
      Set(last, boxes_[last - 1], classes_[last - 1], scores_[last - 1]);
    }
    Set(last, box, class_index, score);
  }

 private:
  Box* boxes_;
  f32 *classes_, *scores_;
};

// T is the type of the scores.
template <class T>
struct DetectionPostProcess {
  Status Prepare(Node& node) {
    TFTRIM_TRY(ReadOptions(node));
    const Tensor &encodings = node.input(kEncodings), &scores = node.input(kScores);
    TFTRIM_REQUIRE(
        node, encodings.rank() == 3 && encodings.dim(0) == 1 && encodings.dim(2) >= kCoordinates,
        "the boxes must have the shape [1, anchors, 4 or more]");
    anchors = encodings.dim(1);
    TFTRIM_REQUIRE(node, node.input(kAnchors).count() / kCoordinates >= anchors,
                   "each box needs an anchor");
    background = scores.last_dim() - classes;
    TFTRIM_REQUIRE(node,
                   (background == 0 || background == 1) &&
                       (scores.shape() == Shape{3, {1, anchors, scores.last_dim()}}),
                   "each box needs a score for each class, and at most one for the background");

    Shape shape{1, {1}};
    TFTRIM_TRY(node.ResizeOutput(kCount, shape));
    shape.Append(i64{max_detections} * classes_per_box);
    TFTRIM_TRY(node.ResizeOutput(kClasses, shape));
    TFTRIM_TRY(node.ResizeOutput(kBoxScores, shape));
    shape.Append(kCoordinates);
    node.RequestScratch(anchors, sizeof(Candidate));
    kept_offset = node.RequestScratch(Min(max_detections, anchors), sizeof(Box));
    ranking_offset = node.RequestScratch(Min(classes_per_box, classes), sizeof(int));
    return node.ResizeOutput(kBoxes, shape);
  }

  Status ReadOptions(const Node& node) {
    const CustomOptions options(node);
    classes = options.Integer("num_classes");
    max_detections = options.Integer("max_detections");
    classes_per_box = options.Integer("max_classes_per_detection");
    boxes_per_class = Min(options.Integer("detections_per_class", 100), max_detections);
    by_class = options.Integer("use_regular_nms");
    score_threshold = static_cast<f32>(options.Real("nms_score_threshold"));
    overlap_threshold = static_cast<f32>(options.Real("nms_iou_threshold"));
    static constexpr char kScaleKeys[][8] = {"y_scale", "x_scale", "h_scale", "w_scale"};
    for (int i = 0; i < kCoordinates; ++i)
      scales[i] = static_cast<f32>(options.Real(kScaleKeys[i]));
    TFTRIM_REQUIRE(node, classes > 0 && classes_per_box > 0 && max_detections >= 0,
                   "num_classes, max_detections and max_classes_per_detection must be positive");
    TFTRIM_REQUIRE(node, overlap_threshold > 0 && overlap_threshold <= 1,
                   "nms_iou_threshold must be above 0 and at most 1");
    return kTfLiteOk;
  }

  Status Invoke(Node& node) const {
    Detections detections(node);
    const int count =
        by_class ? DetectByClass(node, detections) : DetectByBestClass(node, detections);
    *node.output(kCount).as<f32>() = count;
    return kTfLiteOk;
  }

  // Boxes of any classes suppress each other, and each that is left reports its best classes.
  int DetectByBestClass(const Node& node, Detections& detections) const {
    const Tensor& scores = node.input(kScores);
    const Span<int> ranking{node.scratch<int>(ranking_offset), Min(classes_per_box, classes)};
    int count = 0;
    const auto best_score = [&](const T* row) {
      return FoldRow<Largest>(kLowest<T>, row, classes);
    };
    Suppress(node, max_detections, best_score, [&](const Candidate& candidate, const Box& box) {
      const T* row = ScoresOf(node, candidate.index);
      SelectBest(ranking, classes, ByFallingValue<T>{row});
      int slot = count++ * classes_per_box;
      for (const int label : ranking) detections.Set(slot++, box, label, Real(row[label], scores));
      return true;
    });
    return count;
  }

  // Only boxes of the same class suppress each other.
  int DetectByClass(const Node& node, Detections& detections) const {
    int count = 0;
    for (int label = 0; label < classes && anchors > 0; ++label) {
      const auto class_score = [=](const T* row) { return row[label]; };
      Suppress(node, boxes_per_class, class_score, [&](const Candidate& candidate, const Box& box) {
        if (count == max_detections && candidate.score <= detections.score(count - 1)) return false;
        count = Min(count + 1, max_detections);
        detections.Insert(count - 1, box, label, candidate.score);
        return true;
      });
    }
    return count;
  }

  // Offers up to `limit` boxes, best first, that do not overlap earlier ones, until one is refused.
  // Only the few boxes that reach the head of the queue are decoded.
  template <class ScoreOf, class Accept>
  void Suppress(const Node& node, int limit, ScoreOf score_of, Accept accept) const {
    const Tensor& scores = node.input(kScores);
    Span<Candidate> queue{node.scratch<Candidate>(), 0};
    const T* row = ScoresOf(node, 0);
    for (int i = 0; i < anchors; ++i, row += background + classes) {
      const f32 score = Real(score_of(row), scores);
      if (score >= score_threshold) queue.data[queue.size++] = {i, score};
    }
    MakeHeap(queue, Weaker{});
    Span<Box> kept{node.scratch<Box>(kept_offset), 0};
    while (queue.size && kept.size < limit) {
      const Candidate candidate = PopHeap(queue, Weaker{});
      const Box box = Decode(node, candidate.index);
      if (OverlapsAny(box, kept)) continue;
      if (!accept(candidate, box)) return;
      kept.data[kept.size++] = box;
    }
  }

  bool OverlapsAny(const Box& box, Span<Box> others) const {
    for (const Box& other : others) {
      if (Overlap(other, box) > overlap_threshold) return true;
    }
    return false;
  }

  const T* ScoresOf(const Node& node, int anchor) const {
    return node.input(kScores).as<T>() + anchor * (background + classes) + background;
  }

  // An encoding has the centre's offset, in anchor sizes, and the logarithm of the size's ratio.
  Box Decode(const Node& node, int index) const {
    const Tensor& encodings = node.input(kEncodings);
    f64 code[kCoordinates], anchor[kCoordinates];
    for (int i = 0; i < kCoordinates; ++i) {
      code[i] = f64{RealAt(encodings, index * encodings.dim(2) + i)} / scales[i];
      anchor[i] = RealAt(node.input(kAnchors), index * kCoordinates + i);
    }
    const f32 y = code[kY] * anchor[kHeight] + anchor[kY];
    const f32 x = code[kX] * anchor[kWidth] + anchor[kX];
    const f32 half_height = 0.5 * exp(code[kHeight]) * anchor[kHeight];
    const f32 half_width = 0.5 * exp(code[kWidth]) * anchor[kWidth];
    return {y - half_height, x - half_width, y + half_height, x + half_width};
  }

  int anchors, classes, background;
  int max_detections, classes_per_box, boxes_per_class;
  bool by_class;
  f32 score_threshold, overlap_threshold;
  f32 scales[kCoordinates];
  size_t kept_offset, ranking_offset;
};

}  // namespace

TFTRIM_MODULE(kernels_detection_postprocess) {
  TFTRIM_KERNEL(CUSTOM("TFLite_Detection_PostProcess"), 1, "f32|u8, T, f32|u8 -> f32{4}", (f32, u8),
                DetectionPostProcess<T>);
}

}  // namespace tftrim
