// Ops that run other subgraphs. A late node plans none ahead: only a subgraph that runs must suit
// the shapes that the data gives.
#include "kernels/kernel.h"
#include "kernels/support/movement/tensor_copy.h"
#include "kernels/support/state/callee.h"
#include "kernels/support/state/resources.h"

namespace tftrim {
namespace {

Status ReadCondition(const Node& node, const Tensor& condition, bool& holds) {
  TFTRIM_REQUIRE(node, condition.type == kTfLiteBool && condition.count() == 1 && condition.bytes,
                 "the condition must be one bool");
  holds = condition.data.uint8[0] != 0;
  return kTfLiteOk;
}

// The loop's variables live in the node's outputs, so the body may return its inputs in any order.
class While {
 public:
  static constexpr int kTraits = kStateful;

  Status Prepare(Node& node) {
    const auto& params = node.params<TfLiteWhileParams>();
    const Span<const int> initial = Elements(node.inputs);
    TFTRIM_REQUIRE(node, node.output_count() == initial.size, "it needs an output for each input");
    TFTRIM_TRY(condition_.Bind(node, params.cond_subgraph_index, initial, 1));
    TFTRIM_TRY(body_.Bind(node, params.body_subgraph_index, initial, initial.size));
    if (!is_invariant_) TFTRIM_TRY(node.AllocateLasting(is_invariant_, initial.size));
    for (int i = 0; i < initial.size; ++i) is_invariant_[i] = body_.passes_through(i);
    if (node.is_late()) return kTfLiteOk;

    TFTRIM_TRY(condition_.Plan(node, initial));
    TFTRIM_TRY(PlanBody(node));
    for (int i = 0; i < initial.size; ++i) {
      if (body_.is_input_late(i) && !is_invariant_[i]) {
        node.DeferOutputShape(i);
      } else {
        TFTRIM_TRY(node.ResizeOutput(i, node.input(i).shape()));
      }
    }
    return kTfLiteOk;
  }

  Status Invoke(Node& node) {
    const Span<const int> variables = Elements(node.outputs);
    for (int i = 0; i < variables.size; ++i) TFTRIM_TRY(CopyToOutput(node, node.input(i), i));
    for (const bool* unchanged = nullptr;; unchanged = is_invariant_) {
      bool goes_on;
      TFTRIM_TRY(condition_.Run(node, variables, unchanged));
      TFTRIM_TRY(ReadCondition(node, condition_.result(0), goes_on));
      if (!goes_on) return kTfLiteOk;
      TFTRIM_TRY(body_.Run(node, variables, unchanged));
      for (int i = 0; i < variables.size; ++i) {
        if (!is_invariant_[i]) TFTRIM_TRY(CopyToOutput(node, body_.result(i), i));
      }
    }
  }

 private:
  // A variable whose shape may change can unsettle others, so this repeats until none is left.
  Status PlanBody(const Node& node) {
    for (bool is_settled = false; !is_settled;) {
      TFTRIM_TRY(body_.Plan(node, Elements(node.inputs)));
      is_settled = true;
      for (int i = 0; i < node.input_count(); ++i) {
        if (body_.is_input_late(i) || body_.is_result_shaped_like(i, node.input(i))) continue;
        TFTRIM_TRY(body_.LoosenInput(i));
        is_settled = false;
      }
    }
    return kTfLiteOk;
  }

  Callee condition_;
  Callee body_;
  bool* is_invariant_;
};

// Runs one of several subgraphs. Its first input chooses, and the others are the arguments.
class Branches {
 public:
  static constexpr int kTraits = kStateful;

 protected:
  Status Plan(Node& node, Span<const int> subgraphs) {
    if (!branches_) TFTRIM_TRY(node.AllocateLasting(branches_, subgraphs.size));
    for (int i = 0; i < subgraphs.size; ++i) {
      TFTRIM_TRY(branches_[i].Bind(node, subgraphs[i], Arguments(node), node.output_count()));
    }
    if (node.is_late()) return kTfLiteOk;

    // Each is read before the next is planned, which may call it with other shapes.
    for (Callee& branch : Span<Callee>{branches_, subgraphs.size}) {
      TFTRIM_TRY(branch.Plan(node, Arguments(node)));
      for (int i = 0; i < node.output_count(); ++i) {
        if (&branch == branches_) TFTRIM_TRY(node.ResizeOutput(i, branch.result(i).shape()));
        if (!branch.is_result_shaped_like(i, node.output(i))) node.DeferOutputShape(i);
      }
    }
    return kTfLiteOk;
  }

  Status Run(Node& node, int chosen) {
    Callee& branch = branches_[chosen];
    TFTRIM_TRY(branch.Run(node, Arguments(node)));
    for (int i = 0; i < node.output_count(); ++i) {
      TFTRIM_TRY(CopyToOutput(node, branch.result(i), i));
    }
    return kTfLiteOk;
  }

 private:
  static Span<const int> Arguments(const Node& node) {
    return {node.inputs->data + 1, node.input_count() - 1};
  }

  Callee* branches_;
};

struct If : Branches {
  Status Prepare(Node& node) {
    const auto& params = node.params<TfLiteIfParams>();
    const int subgraphs[] = {params.then_subgraph_index, params.else_subgraph_index};
    return Plan(node, {subgraphs, 2});
  }

  Status Invoke(Node& node) {
    bool holds;
    TFTRIM_TRY(ReadCondition(node, node.input(0), holds));
    return Run(node, holds ? 0 : 1);
  }
};

// An index that is out of range chooses the last branch.
struct Case : Branches {
  Status Prepare(Node& node) {
    const auto& params = node.params<TfLiteStablehloCaseParams>();
    TFTRIM_REQUIRE(node, params.num_branches > 0, "it needs a branch");
    TFTRIM_REQUIRE(node, node.input(0).count() == 1, "the index must be one number");
    return Plan(node, {params.branch_subgraph_indices, static_cast<int>(params.num_branches)});
  }

  Status Invoke(Node& node) {
    const u32 last = node.params<TfLiteStablehloCaseParams>().num_branches - 1;
    return Run(node, Min(*node.input(0).as<u32>(), last));
  }
};

// Once for the interpreter: each signature of a model calls the same initializer.
class CallOnce {
 public:
  static constexpr int kTraits = kStateful;

  Status Prepare(Node& node) {
    const int index = node.params<TfLiteCallOnceParams>().init_subgraph_index;
    TFTRIM_TRY(callee_.Bind(node, index, {}, 0));
    TFTRIM_TRY(FindOrAddResource(node, index, initializer_));
    return callee_.Plan(node, {});
  }

  Status Invoke(Node& node) {
    if (!initializer_->has_run) TFTRIM_TRY(callee_.Run(node, {}));
    initializer_->has_run = true;
    return kTfLiteOk;
  }

 private:
  struct Initializer : Resource {
    static constexpr int kKind = kInitializerResource;
    bool has_run;
  };

  Callee callee_;
  Initializer* initializer_;
};

}  // namespace

TFTRIM_MODULE(kernels_control_flow) {
  TFTRIM_KERNEL(WHILE, 1, "any* -> any*", (bool), While);
  TFTRIM_KERNEL(IF, 1, "T, any* -> any*", (bool), If);
  TFTRIM_KERNEL(STABLEHLO_CASE, 1, "T, any* -> any*", (i32), Case);
  TFTRIM_KERNEL(CALL_ONCE, 1, "->", (resource), CallOnce);
}

}  // namespace tftrim
