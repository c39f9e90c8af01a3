// Applies delegates, and takes them off again. The model's nodes are never changed: a delegate's
// are added after them, and only the order of running names one kind or the other.
#include "parts/delegates/partition.h"

using namespace tftrim;

namespace {

struct AddedDelegate : Addition {
  static constexpr int kKind = kAddedDelegate;
  TfLiteDelegate* delegate;
};

// A subgraph's nodes before a delegate came.
struct Snapshot {
  int node_count;
  Span<NodeState*> order;
};

struct Applied {
  Applied* next;
  TfLiteDelegate* delegate;
  Snapshot* before;  // one for each subgraph
};

struct Delegates : Delegation {
  Applied* first;
  uint64_t* applied_at;  // on each subgraph's clock
  bool is_applying;
  bool has_failed_call;
};

Delegates& DelegatesOf(const TfLiteInterpreter& interpreter) {
  return *static_cast<Delegates*>(interpreter.delegation);
}

bool AllowsDynamicTensors(const TfLiteDelegate& delegate) {
  return delegate.flags & kTfLiteDelegateFlagsAllowDynamicTensors;
}

bool NeedsShapes(const TfLiteDelegate& delegate) {
  return !AllowsDynamicTensors(delegate) ||
         delegate.flags & kTfLiteDelegateFlagsRequirePropagatedShapes;
}

Status AddDelegateNode(Subgraph& graph, const TfLiteRegistration& registration,
                       TfLiteDelegateParams& params, NodeState*& node) {
  TFTRIM_TRY(AppendNode(graph, node));
  node->registration = registration;
  node->registration.builtin_code = kTfLiteBuiltinDelegate;
  node->inputs = params.input_tensors;
  node->outputs = params.output_tensors;
  node->builtin_data = &params;
  node->delegate = params.delegate;
  TFTRIM_TRY(MakeIntArray(*graph.interpreter, {}, node->intermediates));
  for (const int index : Elements(params.nodes_to_replace))
    node->might_have_side_effect |= graph.nodes[index]->might_have_side_effect;
  TFTRIM_TRY(AdoptNode(*node, &params, 0));
  for (const int output : Elements(node->outputs)) graph.tensor(output).delegate = params.delegate;
  return kTfLiteOk;
}

Status Replace(Subgraph& graph, const TfLiteRegistration& registration,
               const TfLiteIntArray* claimed, TfLiteDelegate* delegate) {
  Partitions partitions;
  TFTRIM_TRY(Partition(graph, claimed, partitions));
  TfLiteDelegateParams* params = partitions.delegated.data;
  for (NodeState*& node : partitions.order) {
    if (node) continue;
    params->delegate = delegate;
    TFTRIM_TRY(AddDelegateNode(graph, registration, *params++, node));
  }
  graph.order = partitions.order;
  return kTfLiteOk;
}

Status Offer(Subgraph& graph, TfLiteDelegate& delegate) {
  TFTRIM_TRY(OpenContext(graph));
  TfLiteContext& context = graph.context;
  const auto refuse_replace = context.ReplaceNodeSubsetsWithDelegateKernels;
  const auto refuse_preview = context.PreviewDelegatePartitioning;
  context.ReplaceNodeSubsetsWithDelegateKernels =
      [](TfLiteContext* self, TfLiteRegistration registration, const TfLiteIntArray* claimed,
         TfLiteDelegate* owner) {
        const Status status = Replace(GraphOf(self), registration, claimed, owner);
        // The delegate may ignore it.
        if (status) DelegatesOf(*GraphOf(self).interpreter).has_failed_call = true;
        return status;
      };
  context.PreviewDelegatePartitioning = [](TfLiteContext* self, const TfLiteIntArray* claimed,
                                           TfLiteDelegateParams** delegated, int* count) {
    Partitions partitions;
    const Status status = Partition(GraphOf(self), claimed, partitions);
    *delegated = partitions.delegated.data;
    *count = status ? 0 : partitions.delegated.size;
    return status;
  };
  bool& has_failed_call = DelegatesOf(*graph.interpreter).has_failed_call;
  has_failed_call = false;
  const Status status = delegate.Prepare(&context, &delegate);
  context.ReplaceNodeSubsetsWithDelegateKernels = refuse_replace;
  context.PreviewDelegatePartitioning = refuse_preview;
  return has_failed_call ? kTfLiteError : status;
}

bool HasLateTensors(const Subgraph& graph) {
  for (int i = 0; i < graph.tensors().size; ++i) {
    if (graph.tensor_states[i].is_late) return true;
  }
  return false;
}

// Removes a delegate and all that came after it.
void Undo(TfLiteInterpreter& interpreter, const Applied& applied) {
  for (Subgraph& graph : interpreter.subgraphs) {
    const Snapshot& before = applied.before[graph.index()];
    while (graph.nodes.size > before.node_count) graph.nodes[--graph.nodes.size]->Destroy();
    graph.order = before.order;
    Unplan(graph);
  }
}

// Planning is what works out the shapes, and what tries the delegate's kernels.
Status Apply(TfLiteInterpreter& interpreter, Applied& applied) {
  TfLiteDelegate& delegate = *applied.delegate;
  Subgraph& primary = interpreter.primary();
  if (NeedsShapes(delegate)) TFTRIM_TRY(primary.AllocateTensors());
  if (!AllowsDynamicTensors(delegate) && HasLateTensors(primary)) {
    interpreter.errors().Fail(
        "The delegate needs static shapes, but the graph has dynamic tensors.");
    return kTfLiteApplicationError;
  }
  const bool allocates = primary.is_allocated;
  for (Subgraph& graph : interpreter.subgraphs)
    applied.before[graph.index()] = {graph.nodes.size, graph.order};
  Status status = kTfLiteOk;
  for (Subgraph& graph : interpreter.subgraphs) {
    const bool suits = AllowsDynamicTensors(delegate) || !HasLateTensors(graph);
    Unplan(graph);
    if (!status && suits) status = Offer(graph, delegate);
  }
  if (!status && allocates) status = primary.AllocateTensors();
  if (!status) return kTfLiteOk;
  interpreter.errors().Fail("The delegate failed, so the graph is as it was before.");
  Undo(interpreter, applied);
  if (allocates) TFTRIM_TRY(primary.AllocateTensors());
  return kTfLiteDelegateError;
}

Status ApplyAndNote(TfLiteInterpreter& interpreter, Applied& applied) {
  Delegates& delegates = DelegatesOf(interpreter);
  delegates.is_applying = true;
  const Status status = Apply(interpreter, applied);
  delegates.is_applying = false;
  for (const Subgraph& graph : interpreter.subgraphs)
    delegates.applied_at[graph.index()] = graph.clock;
  if (status) return status;
  Applied** link = &delegates.first;
  while (*link) link = &(*link)->next;
  applied.next = nullptr;
  *link = &applied;
  return kTfLiteOk;
}

// A delegate that was promised shapes is applied afresh when the app has resized an input.
Status BeforePlanning(Subgraph& graph) {
  TfLiteInterpreter& interpreter = *graph.interpreter;
  Delegates& delegates = DelegatesOf(interpreter);
  if (delegates.is_applying || graph.is_called) return kTfLiteOk;
  bool is_resized = false;
  for (const int input : Elements(graph.inputs))
    is_resized |= graph.tensor_states[input].resized_at > delegates.applied_at[graph.index()];
  bool needs_shapes = false;
  for (const Applied* applied = delegates.first; applied; applied = applied->next)
    needs_shapes |= NeedsShapes(*applied->delegate);
  if (!is_resized || !needs_shapes) return kTfLiteOk;

  Applied* applied = delegates.first;
  delegates.first = nullptr;
  Undo(interpreter, *applied);
  if (graph.index() != 0) TFTRIM_TRY(graph.AllocateTensors());
  for (Applied* next; applied; applied = next) {
    next = applied->next;
    TFTRIM_TRY(ApplyAndNote(interpreter, *applied));
  }
  return kTfLiteOk;
}

Status RunWithoutDelegates(Subgraph& graph, Pool& memory) {
  Delegates& delegates = DelegatesOf(*graph.interpreter);
  const int count = graph.inputs->size;
  auto* saved = static_cast<void**>(memory.Allocate(graph.allocator(), count * sizeof(void*)));
  if (!saved) return graph.errors().FailOutOfMemory();
  for (int i = 0; i < count; ++i) {
    const Tensor& input = graph.input(i);
    if (!(saved[i] = memory.Allocate(graph.allocator(), input.bytes)))
      return graph.errors().FailOutOfMemory();
    if (input.bytes) memcpy(saved[i], input.data.data, input.bytes);
  }
  const Applied& first = *delegates.first;
  delegates.first = nullptr;
  Undo(*graph.interpreter, first);
  TFTRIM_TRY(graph.AllocateTensors());
  for (int i = 0; i < count; ++i) {
    if (graph.input(i).bytes) memcpy(graph.input(i).data.data, saved[i], graph.input(i).bytes);
  }
  return graph.Invoke();
}

Status AfterFailedInvoke(Subgraph& graph, Status status) {
  const TfLiteInterpreter& interpreter = *graph.interpreter;
  const bool can_retry =
      graph.is_allocated && DelegatesOf(interpreter).first && status != kTfLiteCancelled;
  if (!interpreter.options.falls_back_to_cpu || !can_retry) return status;
  Pool memory{};
  status = RunWithoutDelegates(graph, memory);
  memory.Release(graph.allocator());
  return status ? status : kTfLiteDelegateError;
}

Status ApplyInOrder(TfLiteInterpreter& interpreter, const Addition* added) {
  if (!added) return kTfLiteOk;
  TFTRIM_TRY(ApplyInOrder(interpreter, added->earlier));
  if (added->kind != kAddedDelegate) return kTfLiteOk;
  return TFTRIM_NAME(TfLiteInterpreterModifyGraphWithDelegate)(
      &interpreter, static_cast<const AddedDelegate*>(added)->delegate);
}

}  // namespace

void TFTRIM_NAME(TfLiteInterpreterOptionsAddDelegate)(TfLiteInterpreterOptions* options,
                                                      TfLiteOpaqueDelegate* delegate) {
  AddTo(*options, AddedDelegate{{}, delegate});
  options->apply_delegates = [](TfLiteInterpreter& interpreter) {
    return ApplyInOrder(interpreter, interpreter.options.added);
  };
}

TfLiteStatus TFTRIM_NAME(TfLiteInterpreterModifyGraphWithDelegate)(const TfLiteInterpreter* given,
                                                                   TfLiteDelegate* delegate) {
  TfLiteInterpreter& interpreter = *const_cast<TfLiteInterpreter*>(given);
  if (!delegate || !delegate->Prepare) {
    interpreter.errors().Fail(
        "A delegate needs a Prepare function. Opaque delegates are not supported.");
    return kTfLiteDelegateError;
  }
  Subgraph& primary = interpreter.primary();
  if (primary.finish) TFTRIM_TRY(primary.finish(primary));
  if (!interpreter.delegation) {
    Delegates* delegates;
    TFTRIM_TRY(interpreter.Allocate(delegates, 1));
    TFTRIM_TRY(interpreter.Allocate(delegates->applied_at, interpreter.subgraphs.size));
    delegates->before_planning = BeforePlanning;
    delegates->after_failed_invoke = AfterFailedInvoke;
    interpreter.delegation = delegates;
  }
  // Earlier delegates first catch up with any resize.
  TFTRIM_TRY(BeforePlanning(primary));
  Applied* applied;
  TFTRIM_TRY(interpreter.Allocate(applied, 1));
  TFTRIM_TRY(interpreter.Allocate(applied->before, interpreter.subgraphs.size));
  applied->delegate = delegate;
  return ApplyAndNote(interpreter, *applied);
}

void TFTRIM_NAME(TfLiteInterpreterOptionsSetEnableDelegateFallback)(
    TfLiteInterpreterOptions* options, bool enable) {
  options->falls_back_to_cpu = enable;
}
