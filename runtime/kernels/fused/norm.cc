// Layer and RMS norms along the last axis.
//
// Exporters spell them in many ways, so this multiplies a node's expression out, and looks at the
// terms: x * root * gains - mean * root * gains + offsets, where the root is 1 / sqrt(variance).
#include "kernels/support/fusion/pattern.h"
#include "kernels/support/movement/indices.h"
#include "ukernels/f32_norm.h"

namespace tftrim {
namespace {

constexpr int kNone = kTfLiteOptionalTensor;
constexpr int kDeepest = 6;

struct Norm {
  enum Input { kRows, kGains, kOffsets };

  Status Invoke(Node& node) const {
    const auto run = ChooseMicrokernels<F32Norm>(node.cpu_features()).run;
    const auto values = [&](int input) {
      return node.optional_input(input) ? node.input(input).as<f32>() : nullptr;
    };
    const Normalizing how{length, is_centered, epsilon, values(kGains), values(kOffsets)};
    node.ParallelFor(node.output(0).count() / length, [&](int begin, int end, int) {
      for (int at = begin * length; at < end * length; at += length) {
        run(how, values(kRows) + at, node.output(0).as<f32>() + at);
      }
    });
    return kTfLiteOk;
  }

  int length;
  bool is_centered;
  f32 epsilon;
};

// A product of a scalar, perhaps one constant vector, and some of these.
enum Factor { kX = 1, kMean = 2, kRoot = 4 };
struct Term {
  f32 scalar;
  int factors;
  int vector;
};

struct Sum {
  bool Add(Term term) {
    if (term.scalar == 0) return true;
    if (count == 3) return false;
    terms[count++] = term;
    return true;
  }

  const Term* Find(int factors) const {
    for (int i = 0; i < count; ++i) {
      if (terms[i].factors == factors) return &terms[i];
    }
    return nullptr;
  }

  Term terms[3];
  int count;
};

class Matcher {
 public:
  explicit Matcher(const Node& last)
      : graph_(last.subgraph()),
        result_(ResultOf(last)),
        length_(last.output(0).last_dim()),
        rows_(last.output(0).count() / length_) {}

  Status Fuse(NodeState& last) {
    Sum sum{};
    if (!FindRoot(result_, kDeepest) || !Expand(result_, kDeepest, sum)) return kTfLiteOk;
    const Term *scaled = sum.Find(kX | kRoot), *centering = sum.Find(kMean | kRoot);
    const Term* offset = sum.Find(0);
    const bool is_centered = mean_ != kNone;
    if (!scaled || scaled->scalar != 1 || sum.count != 1 + is_centered + (offset != nullptr) ||
        (is_centered &&
         (!centering || centering->scalar != -1 || centering->vector != scaled->vector)) ||
        (offset && (offset->scalar != 1 || offset->vector == kNone))) {
      return kTfLiteOk;
    }
    const int inputs[] = {x_, scaled->vector, offset ? offset->vector : kNone};
    return Replace(last, *variance_, Norm{length_, is_centered, epsilon_}, {inputs, 3}, 1);
  }

 private:
  const Tensor& tensor(int index) const { return graph_.tensor(index); }
  const Node* Writer(int index) const { return PlainWriter(graph_, BeforeReshapes(graph_, index)); }
  bool IsWhole(int index) const {
    return tensor(index).count() == rows_ * length_ && tensor(index).last_dim() == length_;
  }

  static bool IsArithmetic(const Node* node) {
    return node && (IsBareArithmetic(*node, kTfLiteBuiltinAdd) ||
                    IsBareArithmetic(*node, kTfLiteBuiltinSub) ||
                    IsBareArithmetic(*node, kTfLiteBuiltinMul) ||
                    IsBareArithmetic(*node, kTfLiteBuiltinDiv));
  }

  // Whether broadcasting gives each row of a binary node's result its own row's values.
  bool KeepsRowsApart(const Node& node) const {
    const bool is_whole = IsWhole(ResultOf(node));
    for (const int input : Elements(node.inputs)) {
      const Tensor& operand = tensor(input);
      const bool is_by_row = operand.count() == rows_ && (!is_whole || operand.last_dim() == 1);
      const bool is_vector =
          operand.is_constant() && operand.last_dim() == length_ && operand.count() == length_;
      const bool fits = operand.is_constant() ? operand.count() == 1 || (is_whole && is_vector)
                                              : is_by_row || (is_whole && IsWhole(input));
      if (!fits) return false;
    }
    return is_whole || node.output(0).count() == rows_;
  }

  bool IsMeanOfRows(const Node* node) const {
    if (!node || OpOf(*node) != kTfLiteBuiltinMean || !IsWhole(InputOf(*node, 0)) ||
        node->output(0).count() != rows_) {
      return false;
    }
    for (int i = 0; i < node->input(1).count(); ++i) {
      const int axis = IndexAt(node->input(1), i);
      if (axis == -1 || axis == node->input(0).rank() - 1) return true;
    }
    return false;
  }

  // Reads x - mean from a node's two inputs.
  bool ReadDifference(const Node& node) {
    const Node* mean = Writer(InputOf(node, 1));
    const int x = BeforeReshapes(graph_, InputOf(node, 0));
    if (!KeepsRowsApart(node) || !IsMeanOfRows(mean) ||
        BeforeReshapes(graph_, InputOf(*mean, 0)) != x) {
      return false;
    }
    x_ = x;
    mean_ = ResultOf(*mean);
    return true;
  }

  // For mean(squares) + epsilon.
  bool ReadVariance(const Node* add) {
    if (!add || !IsBareArithmetic(*add, kTfLiteBuiltinAdd)) return false;
    const int scalar = IsConstantScalar(add->input(1));
    variance_ = Writer(InputOf(*add, 1 - scalar));
    if (!IsConstantScalar(add->input(scalar)) || !IsMeanOfRows(variance_)) return false;
    epsilon_ = *add->input(scalar).as<f32>();
    const Node* squares = Writer(InputOf(*variance_, 0));
    if (!squares) return false;
    if (OpOf(*squares) == kTfLiteBuiltinSquaredDifference) return ReadDifference(*squares);
    const bool is_square =
        OpOf(*squares) == kTfLiteBuiltinSquare || (IsBareArithmetic(*squares, kTfLiteBuiltinMul) &&
                                                   InputOf(*squares, 0) == InputOf(*squares, 1));
    if (!is_square) return false;
    x_ = BeforeReshapes(graph_, InputOf(*squares, 0));
    mean_ = kNone;
    const Node* difference = Writer(x_);
    if (difference && IsBareArithmetic(*difference, kTfLiteBuiltinSub)) ReadDifference(*difference);
    return true;
  }

  // Nodes whose whole results others read too must run anyway. But Keras's own form reads the
  // product of the roots and the gains twice.
  bool MayEnter(const Node& writer, int index) const {
    if (index == result_ || !IsWhole(index)) return true;
    const bool spreads =
        IsArithmetic(&writer) && !IsWhole(InputOf(writer, 0)) && !IsWhole(InputOf(writer, 1));
    return graph_.tensor_states[index].readers <= 1 + spreads;
  }

  bool FindRoot(int index, int depth) {
    const Node* node = Writer(index);
    if (!node || depth == 0 || !MayEnter(*node, index)) return false;
    if (OpOf(*node) == kTfLiteBuiltinRsqrt || OpOf(*node) == kTfLiteBuiltinSqrt) {
      root_ = node;
      return ReadVariance(Writer(InputOf(*node, 0)));
    }
    return IsArithmetic(node) &&
           (FindRoot(InputOf(*node, 1), depth - 1) || FindRoot(InputOf(*node, 0), depth - 1));
  }

  bool Expand(int index, int depth, Sum& sum) const {
    if (tensor(index).is_constant()) {
      const bool is_scalar = tensor(index).count() == 1;
      return sum.Add({is_scalar ? *tensor(index).as<f32>() : 1, 0, is_scalar ? kNone : index});
    }
    const int source = BeforeReshapes(graph_, index);
    if (source == x_) return sum.Add({1, kX, kNone});
    if (source == mean_) return sum.Add({1, kMean, kNone});
    const Node* node = PlainWriter(graph_, source);
    if (node == root_) return OpOf(*node) == kTfLiteBuiltinRsqrt && sum.Add({1, kRoot, kNone});
    Sum left{}, right{};
    if (depth == 0 || !IsArithmetic(node) || !KeepsRowsApart(*node) ||
        !Expand(InputOf(*node, 0), depth - 1, left)) {
      return false;
    }
    if (OpOf(*node) == kTfLiteBuiltinDiv) {
      const bool divides_by_root =
          Writer(InputOf(*node, 1)) == root_ && OpOf(*root_) == kTfLiteBuiltinSqrt;
      return divides_by_root && right.Add({1, kRoot, kNone}) && Multiply(left, right, sum);
    }
    if (!Expand(InputOf(*node, 1), depth - 1, right)) return false;
    if (OpOf(*node) == kTfLiteBuiltinMul) return Multiply(left, right, sum);
    sum = left;
    for (Term term : Span<Term>{right.terms, right.count}) {
      if (OpOf(*node) == kTfLiteBuiltinSub) term.scalar = -term.scalar;
      if (!sum.Add(term)) return false;
    }
    return true;
  }

  static bool Multiply(const Sum& left, const Sum& right, Sum& sum) {
    for (const Term a : Span<const Term>{left.terms, left.count}) {
      for (const Term b : Span<const Term>{right.terms, right.count}) {
        const bool repeats = a.factors & b.factors || (a.vector != kNone && b.vector != kNone);
        if (repeats ||
            !sum.Add({a.scalar * b.scalar, a.factors | b.factors, Max(a.vector, b.vector)})) {
          return false;
        }
      }
    }
    return true;
  }

  const Subgraph& graph_;
  const int result_, length_, rows_;
  const Node *root_, *variance_;
  int x_, mean_;
  f32 epsilon_;
};

Status FuseNorm(NodeState& node) {
  const bool may_end_one = node.output_count() == 1 && node.output(0).last_dim() > 1 &&
                           node.output(0).count() > 0 && !IsReshape(node);
  return may_end_one ? Matcher(node).Fuse(node) : kTfLiteOk;
}

}  // namespace

TFTRIM_MODULE(kernels_fused_norm) { TFTRIM_PATTERN("MEAN:f32 RSQRT:f32|SQRT:f32", FuseNorm); }

}  // namespace tftrim
