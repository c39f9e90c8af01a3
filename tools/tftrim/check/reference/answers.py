"""Gathers all that is needed to judge a model later, without TensorFlow."""

import dataclasses
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from tftrim.check import graphs, segments
from tftrim.check.arrays import to_array, to_raw, type_name
from tftrim.check.compare import spread_between
from tftrim.check.expected import Answers, Expected, ExpectedStep
from tftrim.check.jobs import RawTensor, Step, StepResult
from tftrim.check.reference import interpreter
from tftrim.check.reference.mending import run_on_first_able
from tftrim.check.reference.peers import peer_of
from tftrim.check.reference.restating import restatements
from tftrim.check.reference.stand_ins import nodes_needing_stand_ins
from tftrim.check.suite.spec import Case, Reference, Tolerance
from tftrim.check.tolerances import LARGEST_SPREAD
from tftrim.check.worker import NoAnswerError
from tftrim.convert.original import Original
from tftrim.errors import TftrimError
from tftrim.tflite.composites import inline_composites
from tftrim.tflite.model import indices

_BLIND_TO_VALUES = ("BROADCAST_ARGS", "HASHTABLE_SIZE", "RANK", "SHAPE", "ZEROS_LIKE")
_FEWEST_SAMPLES = 500


def answers_for(
    model: Any,
    steps: Sequence[Step],
    case: Case,
    tolerance: Tolerance,
    *,
    original: Original | None = None,
    is_whole_model: bool = False,
) -> Answers:
    if case.error is not None:
        bare = tuple(ExpectedStep(inputs=step.inputs, signature=step.signature) for step in steps)
        return Answers(steps=bare, refusal=case.error)
    if case.reference == "original" and original is None:
        raise ValueError("this model has no original graph to serve as its reference.")
    _fix_seeds(model)
    given, model = model, inline_composites(model)
    entries = graphs.entry_points(model)
    invoked = sorted({entries[step.signature].subgraph for step in steps})
    probes = {graph: _probes(model, steps, graph) if is_whole_model else {} for graph in invoked}
    cuts = {graph: segments.find_cuts(model, graph) | probes[graph] for graph in invoked}
    observing = [
        dataclasses.replace(step, observe=tuple(cuts[entries[step.signature].subgraph]))
        for step in steps
    ]
    # Only the inlined model has the tensors inside composites.
    runnable = model if any(cuts.values()) else given
    used, results = run_on_first_able(runnable, observing, case.reference)
    others = _other_back_ends(model, steps, used) if is_whole_model and not case.tolerance else []
    is_random = any(node.op in graphs.RANDOM_OPS for node in graphs.all_nodes(model))
    if case.reference not in (None, "original") or is_random:
        original = None

    expected_steps = []
    drift = 0.0
    for step, result in zip(steps, results, strict=True):
        expected = _expected_step(model, step, result, cuts[entries[step.signature].subgraph])
        if original is not None:
            expected = _against_original(expected, original)
            pairs = zip(result.outputs, expected.outputs, strict=True)
            drift = max([drift, *(spread_between(ours, theirs.tensor) for ours, theirs in pairs)])
        expected_steps.append(expected)
    notes = [case.reason] if case.reason else []
    peer = peer_of(used)
    replaced = (node for graph in invoked for node in nodes_needing_stand_ins(model, graph, peer))
    if used == peer.reference_kernels and (ops := sorted({node.op for node in replaced})):
        notes.append(f"builtin kernels stood in for {', '.join(ops)}")
    if used != peer.default:
        notes += (f"for the reference, {change}" for change in restatements(model))
    flags = list(_flags(model, expected_steps))
    if drift > LARGEST_SPREAD:
        flags.append("in TensorFlow itself, the converted model differs from the original")
    return Answers(
        steps=tuple(expected_steps),
        reference="original" if original else used,
        interpreter=used,
        spread=_spread(results, others),
        probed=any(probes.values()),
        allocates_first=_allocates_first(given, steps, used),
        tolerance=case.tolerance or tolerance,
        notes=tuple(notes),
        flags=tuple(flags),
    )


def _fix_seeds(model: Any) -> None:
    """With no seed TensorFlow picks one, and expected values must not change between builds."""
    for node in graphs.all_nodes(model):
        options = node.options
        if node.op in graphs.RANDOM_OPS and options and not (options.seed or options.seed2):
            options.seed = segments.STAND_IN_SEED


def _allocates_first(model: Any, steps: Sequence[Step], used: Reference) -> bool:
    """An app may, if upstream lets it. It makes no difference if the first step does just that."""
    entry = graphs.entry_points(model)[steps[0].signature]
    tensors = model.subgraphs[entry.subgraph].tensors
    stored = [tuple(indices(tensors[index].shape)) for _, index in entry.inputs]
    if entry.subgraph == 0 and stored == [tensor.shape for tensor in steps[0].inputs]:
        return False
    return interpreter.allocates_as_stored(model, peer_of(used).builtin_kernels)


def _probes(model: Any, steps: Sequence[Step], subgraph: int) -> dict[int, str]:
    """For each output that ignores these inputs, the nearest tensors before it that do not."""
    entries = graphs.entry_points(model)
    its_steps = [step for step in steps if entries[step.signature].subgraph == subgraph]
    if len({step.inputs for step in its_steps}) < 2:
        return {}

    def unchanging(tensors: Sequence[int]) -> set[int]:
        observing = [dataclasses.replace(step, observe=tuple(tensors)) for step in its_steps]
        _, results = run_on_first_able(model, observing, "builtin_kernels")
        return {i for i in tensors if len({result.observed[i] for result in results}) == 1}

    computed = graphs.computed_tensors(model, subgraph)
    outputs = indices(model.subgraphs[subgraph].outputs)
    flat = unchanging([index for index in outputs if index in computed])
    all_flat = unchanging(computed) if flat else set()
    probes = {}
    for node in reversed(list(graphs.nodes_of(model, subgraph))):
        if flat.intersection(node.outputs) and node.op not in _BLIND_TO_VALUES:
            flat |= all_flat.intersection(node.inputs)
            for index in set(node.inputs).intersection(computed) - all_flat:
                probes[index] = f"the input of node {node.index} ({node.op})"
    return dict(sorted(probes.items()))


def _other_back_ends(model: Any, steps: Sequence[Step], used: Reference) -> list[list[StepResult]]:
    hybrid = False
    for index, subgraph in enumerate(model.subgraphs):
        for node in graphs.nodes_of(model, index):
            if any(graphs.is_quantized(subgraph.tensors[output]) for output in node.outputs):
                return []  # Back ends round integers differently, which must excuse nothing.
            hybrid = hybrid or segments.is_hybrid(node, subgraph.tensors)
    others = []
    peer = peer_of(used)
    for reference in peer:
        if reference != used and not (hybrid and reference == peer.default):
            try:
                others.append(interpreter.run(model, steps, reference))
            except NoAnswerError:
                continue
    return others


def _expected_step(
    model: Any, step: Step, result: StepResult, cuts: dict[int, str]
) -> ExpectedStep:
    entry = graphs.entry_points(model)[step.signature]
    ranges = segments.random_ranges(model, entry.subgraph)
    outputs = tuple(
        Expected(name=f"output {position} ({name})", tensor=tensor, random_range=ranges.get(index))
        for position, ((name, index), tensor) in enumerate(
            zip(entry.outputs, result.outputs, strict=True)
        )
    )
    at_cuts = {
        index: Expected(name=cuts[index], tensor=tensor, random_range=ranges.get(index))
        for index, tensor in result.observed.items()
    }
    return ExpectedStep(inputs=step.inputs, signature=step.signature, outputs=outputs, cuts=at_cuts)


def _spread(results: Sequence[StepResult], others: Sequence[Sequence[StepResult]]) -> float:
    spreads = (
        spread_between(*tensors)
        for other in others
        for theirs, result in zip(other, results, strict=True)
        for tensors in zip(theirs.outputs, result.outputs, strict=True)
    )
    return max((spread for spread in spreads if spread <= LARGEST_SPREAD), default=0)


def _against_original(step: ExpectedStep, original: Original) -> ExpectedStep:
    try:
        arrays = original([to_array(tensor) for tensor in step.inputs], step.signature)
    except TftrimError as error:
        raise NoAnswerError(str(error)) from error
    outputs = []
    for interpreted, array in zip(step.outputs, arrays, strict=True):
        tensor = to_raw(array, type_name(interpreted.tensor))
        outputs.append(interpreted.model_copy(update={"tensor": tensor}))
    in_segments = step.outputs if step.cuts else None
    return step.model_copy(update={"outputs": tuple(outputs), "segment_outputs": in_segments})


def _flags(model: Any, steps: Sequence[ExpectedStep]) -> Iterator[str]:
    seen: dict[tuple[str | None, str], set[RawTensor]] = defaultdict(set)
    inputs: dict[str | None, set[tuple[RawTensor, ...]]] = defaultdict(set)
    for step in steps:
        inputs[step.signature].add(step.inputs)
        for output in step.outputs:
            if output.random_range is None:
                seen[step.signature, output.name].add(output.tensor)
            elif step is steps[0] and math.prod(output.tensor.shape) < _FEWEST_SAMPLES:
                yield f"{output.name} has too few samples to show its distribution"
    if any(node.op not in _BLIND_TO_VALUES for node in graphs.all_nodes(model)):
        for (signature, name), values in seen.items():
            if len(values) == 1 < len(inputs[signature]) and all(next(iter(values)).shape):
                yield f"{name} is the same for all inputs"
