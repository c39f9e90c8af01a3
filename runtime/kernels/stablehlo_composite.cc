// STABLEHLO_COMPOSITE. When the interpreter is created, each such node gives way to a copy of the
// subgraph that computes it. So its weights are constants, its tensors share the caller's arena,
// and its nodes fuse with their neighbours. tflite/composites.py numbers the copies the same way.
#include "core/builder.h"
#include "core/fusion.h"
#include "core/model_limits.h"
#include "kernels/kernel.h"
#include "kernels/support/movement/tensor_copy.h"

namespace tftrim {
namespace {

bool IsComposite(const NodeState& node) { return node.kernel->traits & kInlinesSubgraph; }

bool SameList(const TfLiteIntArray* a, const TfLiteIntArray* b) {
  if (a->size != b->size) return false;
  for (int i = 0; i < a->size; ++i) {
    if (a->data[i] != b->data[i]) return false;
  }
  return true;
}

// Otherwise the two sides read the same bytes as other numbers, so each needs its own tensor.
bool SameQuantization(const Tensor& a, const Tensor& b) {
  const TfLiteAffineQuantization *first = a.affine(), *second = b.affine();
  if (!first || !second) return first == second;
  return SameList(reinterpret_cast<const TfLiteIntArray*>(first->scale),
                  reinterpret_cast<const TfLiteIntArray*>(second->scale)) &&
         SameList(first->zero_point, second->zero_point);
}

// Joins two tensors that cannot be one. To a delegate it is a BITCAST to the same type.
constexpr Kernel kHandOver = [] {
  Kernel kernel{};
  kernel.prepare = [](Node& node) { return node.ResizeOutput(0, node.input(0).shape()); };
  kernel.invoke = [](Node& node) { return CopyToOutput(node, node.input(0), 0); };
  kernel.traits = kCopiesInput;
  return kernel;
}();

// Rebuilds one subgraph, whose composites' subgraphs have none of their own any more.
class Inliner {
 public:
  explicit Inliner(Subgraph& graph) : graph_(graph), interpreter_(*graph.interpreter) {}

  static Subgraph& BodyOf(const Node& node) {
    const int index = node.params<TfLiteStablehloCompositeParams>().subgraph_index;
    return node.subgraph().interpreter->subgraphs[index];
  }

  Status Run(int added_tensors, int added_nodes) {
    const Span<NodeState*> given = graph_.nodes;
    NodeState** nodes;
    TFTRIM_TRY(interpreter_.Allocate(nodes, given.size + added_nodes));
    TFTRIM_TRY(ReserveTensors(added_tensors));
    // All tensors come first, because an app's op may add its own as it is bound.
    for (NodeState* node : given) {
      if (IsComposite(*node)) TFTRIM_TRY(AddTensors(*node));
    }
    // Every node stays on the list, even after a failure, so that each is destroyed.
    graph_.nodes = {nodes, 0};
    Status status = kTfLiteOk;
    for (NodeState* node : given) {
      if (IsComposite(*node) && status == kTfLiteOk) {
        status = AddNodes(*node);
        node->Destroy();
      } else {
        List(*node);
      }
    }
    graph_.order = graph_.nodes;
    return status;
  }

  // For each of the body's tensors, the caller's that stands for it. It is kept in the node.
  struct Places {
    int first_copy;
    int count;
    int* of;
  };

 private:
  static Places& PlacesOf(const Node& node) { return *static_cast<Places*>(node.user_data); }

  Status ReserveTensors(int added) {
    const int count = graph_.tensors().size, capacity = count + added + 2 * kTensorHeadroom;
    TfLiteTensor* tensors;
    TensorState* states;
    TFTRIM_TRY(interpreter_.Allocate(tensors, capacity));
    TFTRIM_TRY(interpreter_.Allocate(states, capacity));
    memcpy(tensors, graph_.context.tensors, count * sizeof(*tensors));
    memcpy(states, graph_.tensor_states, count * sizeof(*states));
    graph_.context.tensors = tensors;
    graph_.tensor_states = states;
    graph_.tensor_capacity = capacity;
    return kTfLiteOk;
  }

  Status AddTensors(Node& composite) {
    const Subgraph& body = BodyOf(composite);
    Places& places = PlacesOf(composite);
    places = {graph_.tensors().size, body.tensors().size, nullptr};
    TFTRIM_TRY(composite.Allocate(places.of, places.count));
    for (int i = 0; i < places.count; ++i) {
      places.of[i] = places.first_copy + i;
      TFTRIM_TRY(AddTensor(body, i, places.first_copy));
    }
    for (const int input : Elements(body.inputs)) {
      graph_.tensor_states[places.first_copy + input].is_written = false;
    }
    return kTfLiteOk;
  }

  Status AddTensor(const Subgraph& body, int index, int first_copy) {
    const Tensor& original = body.tensor(index);
    Tensor& copy = graph_.tensor(graph_.context.tensors_size++);
    copy = original;
    copy.dims = nullptr;
    if (!original.is_constant()) copy.data.data = nullptr;
    TFTRIM_TRY(graph_.Resize(first_copy + index, original.shape()));
    if (original.is_constant()) copy.bytes = original.bytes;
    graph_.tensor_states[first_copy + index].has_rank = body.tensor_states[index].has_rank;
    graph_.tensor_states[first_copy + index].is_written = body.tensor_states[index].is_written;
    const TfLiteQuantizationType kind = original.quantization.type;
    if (kind != kTfLiteBlockwiseQuantization && kind != kTfLiteBlockwiseQuantizationV2) {
      return kTfLiteOk;
    }

    BlockQuantization* blocks;
    TFTRIM_TRY(interpreter_.Allocate(blocks, 1));
    *blocks = *static_cast<const BlockQuantization*>(original.quantization.params);
    blocks->scale += first_copy;
    if (body.tensors().has(blocks->zero_point)) blocks->zero_point += first_copy;
    copy.quantization.params = blocks;
    return kTfLiteOk;
  }

  Status AddNodes(const Node& composite) {
    const Subgraph& body = BodyOf(composite);
    const Places& places = PlacesOf(composite);
    for (int i = 0; i < composite.input_count(); ++i) {
      const int outer = composite.inputs->data[i], inner = body.inputs->data[i];
      bool& is_given = graph_.tensor_states[places.first_copy + inner].is_written;
      TFTRIM_REQUIRE(composite, !is_given, "its subgraph lists an input twice");
      is_given = true;
      if (SameQuantization(graph_.tensor(outer), body.tensor(inner))) {
        places.of[inner] = outer;
      } else {
        TFTRIM_TRY(AddHandOver(outer, places.of[inner]));
      }
    }
    for (int i = 0; i < composite.output_count(); ++i) {
      const int outer = composite.outputs->data[i], inner = body.outputs->data[i];
      TFTRIM_REQUIRE(composite,
                     body.tensor_states[inner].is_written || body.tensor(inner).count() == 0,
                     "its subgraph never computes output %d", i);
      const bool is_unclaimed = places.of[inner] == places.first_copy + inner;
      if (is_unclaimed && body.tensor_states[inner].writer &&
          SameQuantization(graph_.tensor(outer), body.tensor(inner))) {
        places.of[inner] = outer;
      }
    }
    for (const NodeState* original : body.nodes) TFTRIM_TRY(AddCopy(*original, places));
    for (int i = 0; i < composite.output_count(); ++i) {
      const int outer = composite.outputs->data[i], place = places.of[body.outputs->data[i]];
      if (place != outer) TFTRIM_TRY(AddHandOver(place, outer));
    }
    return kTfLiteOk;
  }

  Status AddCopy(const NodeState& original, const Places& places) {
    NodeState* node;
    TFTRIM_TRY(AddNode(node));
    TFTRIM_TRY(Translate(Elements(original.inputs), places.of, node->inputs));
    TFTRIM_TRY(Translate(Elements(original.outputs), places.of, node->outputs));
    TFTRIM_TRY(Translate(Elements(original.intermediates), places.of, node->intermediates));
    node->registration = original.registration;
    node->builtin_data = original.builtin_data;
    node->custom_initial_data = original.custom_initial_data;
    node->custom_initial_data_size = original.custom_initial_data_size;
    if (original.kernel != &kHandOver) return BindNode(*node);
    node->kernel = &kHandOver;
    return kTfLiteOk;
  }

  Status AddHandOver(int from, int to) {
    NodeState* node;
    TFTRIM_TRY(AddNode(node));
    node->registration = KernelRegistration(kTfLiteBuiltinBitcast, nullptr, 1);
    node->kernel = &kHandOver;
    TFTRIM_TRY(Translate({&from, 1}, nullptr, node->inputs));
    TFTRIM_TRY(Translate({&to, 1}, nullptr, node->outputs));
    return Translate({}, nullptr, node->intermediates);
  }

  Status AddNode(NodeState*& node) {
    TFTRIM_TRY(interpreter_.Allocate(node, 1));
    node->context = &graph_.context;
    List(*node);
    return kTfLiteOk;
  }

  void List(NodeState& node) {
    node.index = graph_.nodes.size;
    graph_.nodes[graph_.nodes.size++] = &node;
  }

  Status Translate(Span<const int> indices, const int* places, TfLiteIntArray*& array) {
    TFTRIM_TRY(interpreter_.Allocate(reinterpret_cast<int*&>(array), indices.size + size_t{1}));
    for (const int index : indices) {
      array->data[array->size++] = places && index != kTfLiteOptionalTensor ? places[index] : index;
    }
    return kTfLiteOk;
  }

  Subgraph& graph_;
  TfLiteInterpreter& interpreter_;
};

const char* NameOf(const Node& composite) {
  return composite.params<TfLiteStablehloCompositeParams>().name;
}

Status CheckTypes(const Node& node, const TfLiteIntArray* outer, const TfLiteIntArray* inner,
                  const char* side) {
  const Subgraph& body = Inliner::BodyOf(node);
  TFTRIM_REQUIRE(node, outer->size == inner->size, "'%s' has %d %ss, but its subgraph has %d",
                 NameOf(node), outer->size, side, inner->size);
  for (int i = 0; i < outer->size; ++i) {
    const TfLiteType type = body.tensor(inner->data[i]).type;
    TFTRIM_REQUIRE(node, node.tensor(outer->data[i]).type == type, "%s %d of '%s' must be %s", side,
                   i, NameOf(node), TypeName(type));
  }
  return kTfLiteOk;
}

// `room` is how many more tensors and nodes the interpreter may have.
Status InlineComposites(Subgraph& graph, int depth, int& room) {
  int tensors = 0, nodes = 0;
  bool has_composites = false;
  graph.is_called = true;
  for (const NodeState* node : graph.nodes) {
    if (!IsComposite(*node)) continue;
    has_composites = true;
    const int index = node->params<TfLiteStablehloCompositeParams>().subgraph_index;
    TFTRIM_REQUIRE(*node, graph.interpreter->subgraphs.has(index), "there is no subgraph %d",
                   index);
    Subgraph& body = Inliner::BodyOf(*node);
    TFTRIM_REQUIRE(*node, !body.is_called, "'%s' may not call itself", NameOf(*node));
    TFTRIM_REQUIRE(*node, depth < kMaxNesting, "subgraphs may nest only %d deep", kMaxNesting);
    TFTRIM_TRY(CheckTypes(*node, node->inputs, body.inputs, "input"));
    TFTRIM_TRY(CheckTypes(*node, node->outputs, body.outputs, "output"));
    TFTRIM_TRY(InlineComposites(body, depth + 1, room));
    ResetSteps(body);  // Finds its tensors' writers.
    const int most_nodes = body.nodes.size + node->input_count() + node->output_count();
    room -= body.tensors().size + most_nodes;
    TFTRIM_REQUIRE(*node, room >= 0, "composites may add only %d tensors and nodes", kMaxInlined);
    tensors += body.tensors().size;
    nodes += most_nodes;
  }
  graph.is_called = false;
  return has_composites ? Inliner(graph).Run(tensors, nodes) : kTfLiteOk;
}

struct Composite : Inliner::Places {
  static constexpr int kTraits = kInlinesSubgraph;

  static Status Prepare(Node& node) {
    TfLiteInterpreter& interpreter = *node.subgraph().interpreter;
    if (interpreter.is_planning) return Invoke(node);
    int room = kMaxInlined;
    for (Subgraph& graph : interpreter.subgraphs) TFTRIM_TRY(InlineComposites(graph, 0, room));
    return kTfLiteOk;
  }

  static Status Invoke(Node& node) { return node.Fail("it must come from a model file"); }
};

}  // namespace

TFTRIM_MODULE(kernels_stablehlo_composite) {
  TFTRIM_KERNEL(STABLEHLO_COMPOSITE, 1, "any* -> any*", (bool), Composite);
}

}  // namespace tftrim
