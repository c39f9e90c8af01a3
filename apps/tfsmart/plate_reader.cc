// Runs the finder on the whole image, then on a closer view, then the reader on what it framed.
#include "tfsmart.h"
#include "window.h"

namespace tfsmart {
namespace {

// The models' shapes and alphabet, as models/tfsmart trains them.
constexpr int kViewWidth = 128;
constexpr int kViewHeight = 96;
constexpr int kGridColumns = 16;
constexpr int kGridRows = 12;
constexpr int kPlateWidth = 128;
constexpr int kPlateHeight = 32;
constexpr int kPlateColumns = 32;
constexpr char kAlphabet[] = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";
constexpr int kBlank = sizeof(kAlphabet) - 1;
constexpr int kClasses = kBlank + 1;
static_assert(sizeof(TfsmartPlate::text) > kPlateColumns);

constexpr float kViewAspect = static_cast<float>(kViewWidth) / kViewHeight;
constexpr float kCloserViewInPlates = 1.8f;
constexpr float kMargin = 1.12f;
constexpr float kLeastScore = 0.5f;
constexpr int kShortestText = 4;
constexpr int kLongestSide = 1 << 16;

// What the finder says for a cell of its grid. Lengths are fractions of the view's.
struct Cell {
  float score;
  float to_x;  // From the cell's centre to the plate's, plus 0.5.
  float to_y;
  float width;
  float height;
};

// An interpreter with one image for its input and one array of floats for its output.
class Model {
 public:
  Model(TfLiteInterpreter* interpreter, int width, int height, size_t output_bytes)
      : interpreter_(interpreter), width_(width), height_(height), output_bytes_(output_bytes) {}

  TfsmartStatus Prepare() const {
    if (TfLiteInterpreterGetInputTensorCount(interpreter_) != 1 ||
        TfLiteInterpreterGetOutputTensorCount(interpreter_) != 1) {
      return kTfsmartWrongModel;
    }
    if (TfLiteInterpreterAllocateTensors(interpreter_) != kTfLiteOk) return kTfsmartRuntimeError;
    const bool fits = HoldsFloats(input(), sizeof(float) * width_ * height_) &&
                      HoldsFloats(output(), output_bytes_);
    return fits ? kTfsmartOk : kTfsmartWrongModel;
  }

  // The output for `window`, valid until the next run; null if the runtime fails.
  const void* Run(const TfsmartImage& image, const TfsmartBox& window) const {
    float* values = static_cast<float*>(TfLiteTensorData(input()));
    if (!CutWindow(image, window, width_, height_, values)) return nullptr;
    if (TfLiteInterpreterInvoke(interpreter_) != kTfLiteOk) return nullptr;
    return TfLiteTensorData(output());
  }

 private:
  static bool HoldsFloats(const TfLiteTensor* tensor, size_t bytes) {
    return TfLiteTensorType(tensor) == kTfLiteFloat32 && TfLiteTensorByteSize(tensor) == bytes;
  }

  const TfLiteTensor* input() const { return TfLiteInterpreterGetInputTensor(interpreter_, 0); }
  const TfLiteTensor* output() const { return TfLiteInterpreterGetOutputTensor(interpreter_, 0); }

  TfLiteInterpreter* interpreter_;
  int width_;
  int height_;
  size_t output_bytes_;
};

struct Sighting {
  float score;
  TfsmartBox box;
};

// What the cell with the highest score saw, in the image's pixels.
Sighting BestSighting(const Cell* grid, const TfsmartBox& view) {
  int best = 0;
  for (int i = 1; i < kGridRows * kGridColumns; ++i) {
    if (grid[i].score > grid[best].score) best = i;
  }
  const Cell& cell = grid[best];
  const float cell_x = (best % kGridColumns + 0.5f) / kGridColumns - 0.5f;
  const float cell_y = (best / kGridColumns + 0.5f) / kGridRows - 0.5f;
  return {cell.score,
          {view.x + (cell_x + cell.to_x - 0.5f) * view.width,
           view.y + (cell_y + cell.to_y - 0.5f) * view.height, cell.width * view.width,
           cell.height * view.height}};
}

// The smallest view of the finder's shape that holds `box`, enlarged by `scale`.
TfsmartBox ViewAround(const TfsmartBox& box, float scale) {
  const float needed_for_height = box.height * kViewAspect;
  const float width = scale * (box.width > needed_for_height ? box.width : needed_for_height);
  return {box.x, box.y, width, width / kViewAspect};
}

// In the whole image a plate may be a few pixels high; a closer view frames it well enough to read.
TfsmartStatus FindPlate(const Model& finder, const TfsmartImage& image, TfsmartBox* box) {
  const float width = image.width;
  const float height = image.height;
  TfsmartBox view = ViewAround({width / 2, height / 2, width, height}, 1.05f);
  Sighting sighting = {};
  for (int look = 0; look < 3; ++look) {
    const auto* grid = static_cast<const Cell*>(finder.Run(image, view));
    if (grid == nullptr) return kTfsmartRuntimeError;
    sighting = BestSighting(grid, view);
    view = ViewAround(sighting.box, kCloserViewInPlates);
  }
  *box = sighting.box;
  return sighting.score >= kLeastScore ? kTfsmartOk : kTfsmartNoPlate;
}

// Takes each column's likeliest class, drops repeats and then blanks, and returns the length.
int Spell(const float* columns, char* text) {
  int length = 0;
  int previous = kBlank;
  for (int column = 0; column < kPlateColumns; ++column) {
    const float* chances = columns + column * kClasses;
    int best = 0;
    for (int i = 1; i < kClasses; ++i) {
      if (chances[i] > chances[best]) best = i;
    }
    if (best != kBlank && best != previous) text[length++] = kAlphabet[best];
    previous = best;
  }
  text[length] = '\0';
  return length;
}

TfsmartStatus ReadText(const Model& reader, const TfsmartImage& image, TfsmartPlate* plate) {
  const TfsmartBox& box = plate->box;
  const TfsmartBox window = {box.x, box.y, box.width * kMargin, box.height * kMargin};
  const auto* columns = static_cast<const float*>(reader.Run(image, window));
  if (columns == nullptr) return kTfsmartRuntimeError;
  if (Spell(columns, plate->text) >= kShortestText) return kTfsmartOk;
  plate->text[0] = '\0';
  return kTfsmartNoPlate;
}

bool IsValid(const TfsmartImage& image) {
  return image.pixels != nullptr && image.width > 0 && image.width <= kLongestSide &&
         image.height > 0 && image.height <= kLongestSide && image.row_bytes >= image.width;
}

}  // namespace
}  // namespace tfsmart

TfsmartStatus TfsmartReadPlate(TfLiteInterpreter* finder, TfLiteInterpreter* reader,
                               const TfsmartImage* image, TfsmartPlate* plate) {
  using namespace tfsmart;
  if (plate == nullptr) return kTfsmartBadArgument;
  *plate = {};
  if (!finder || !reader || !image || !IsValid(*image)) return kTfsmartBadArgument;

  const Model finding(finder, kViewWidth, kViewHeight, sizeof(Cell) * kGridRows * kGridColumns);
  const Model reading(reader, kPlateWidth, kPlateHeight, sizeof(float) * kPlateColumns * kClasses);
  TfsmartStatus status = finding.Prepare();
  if (status == kTfsmartOk) status = reading.Prepare();
  if (status == kTfsmartOk) status = FindPlate(finding, *image, &plate->box);
  if (status == kTfsmartOk) status = ReadText(reading, *image, plate);
  return status;
}
