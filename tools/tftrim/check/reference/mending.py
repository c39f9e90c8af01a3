"""Runs a model on the first reference that can, around TensorFlow's known faults."""

import copy
import dataclasses
from collections.abc import Sequence
from typing import Any

from flatbuffers import flexbuffers

from tftrim.check import graphs
from tftrim.check.arrays import to_array, to_raw
from tftrim.check.jobs import RawTensor, Step, StepResult
from tftrim.check.reference.interpreter import INTERPRETERS, run
from tftrim.check.suite.spec import Reference
from tftrim.check.worker import NoAnswerError
from tftrim.tflite.model import indices
from tftrim.tflite.schema import enum_values

_MISSING_OP_MESSAGES = ("Didn't find op", "unresolved custom op")
_WRONG_REFERENCE_KERNELS = {
    ("LOCAL_RESPONSE_NORMALIZATION", "float32"),  # It drops the last channel of each window.
    ("SUM", "int8"),  # It reads the bytes as uint8.
    ("SUM", "int16"),
}


def run_on_first_able(
    model: Any, steps: Sequence[Step], first: Reference | None = None
) -> tuple[Reference, list[StepResult]]:
    """Runs on the reference kernels, or else on the first later reference that can."""
    start = INTERPRETERS.index(first) if first in INTERPRETERS else 0
    *earlier, last = INTERPRETERS[start:]
    for reference in earlier:
        try:
            return reference, _run_mended(model, steps, reference)
        except NoAnswerError as error:
            # The delegate checks less, so it must not get a model that the kernels found invalid.
            lacks_op = any(message in str(error) for message in _MISSING_OP_MESSAGES)
            if reference == earlier[-1] and not lacks_op:
                raise
    return last, _run_mended(model, steps, last)


def wrong_nodes(model: Any, subgraph: int = 0) -> list[graphs.GraphNode]:
    """Those whose reference kernel is wrong."""
    tensors = model.subgraphs[subgraph].tensors
    return [node for node in graphs.nodes_of(model, subgraph) if _is_wrong(node, tensors)]


def _is_wrong(node: graphs.GraphNode, tensors: Sequence[Any]) -> bool:
    if not node.outputs:
        return False
    if node.op == "FULLY_CONNECTED" and len(node.inputs) > 1:
        # It takes the scales of blocks to be zero.
        weights = tensors[node.inputs[1]].quantization
        blockwise = enum_values("QuantizationDetails")["BlockwiseQuantization"]
        return weights is not None and weights.detailsType == blockwise
    return (node.op, graphs.type_of(tensors[node.outputs[0]])) in _WRONG_REFERENCE_KERNELS


def _run_mended(model: Any, steps: Sequence[Step], reference: Reference) -> list[StepResult]:
    wrong = [wrong_nodes(model, subgraph) for subgraph in range(len(model.subgraphs))]
    if reference != "reference_kernels" or not any(wrong):
        results = run(model, steps, reference)
    elif any(wrong[1:]) or any(step.signature is not None for step in steps):
        raise NoAnswerError("Only the main graph's wrong reference kernels can be replaced.")
    else:
        results = _run_with_stand_ins(model, steps, wrong[0])
    return [_blank_unwritten(model, *pair) for pair in zip(steps, results, strict=True)]


def _run_with_stand_ins(
    model: Any, steps: Sequence[Step], wrong: Sequence[graphs.GraphNode]
) -> list[StepResult]:
    """Builtin kernels compute these nodes alone: they round other integer ops differently."""
    main, replaced = model.subgraphs[0], tuple(node.outputs[0] for node in wrong)
    kept = [node for node in graphs.nodes_of(model) if not set(node.outputs) & set(replaced)]
    rest = _part(model, kept, [*indices(main.inputs), *replaced], indices(main.outputs))
    # These first values only give the shapes; each is replaced before anything depends on it.
    observing = [dataclasses.replace(step, observe=replaced) for step in steps]
    values = [dict(result.observed) for result in run(model, observing, "builtin_kernels")]

    def run_rest(observe: tuple[int, ...] | None) -> list[StepResult]:
        fed = [
            Step((*step.inputs, *(known[i] for i in replaced)), None, observe or step.observe)
            for step, known in zip(steps, values, strict=True)
        ]
        return run(rest, fed, "reference_kernels")

    for node in wrong:
        operands = tuple(i for i in node.inputs if not graphs.is_constant(model, main.tensors[i]))
        given = [Step(tuple(result.observed[i] for i in operands)) for result in run_rest(operands)]
        alone = run(_part(model, [node], operands, node.outputs), given, "builtin_kernels")
        for known, result in zip(values, alone, strict=True):
            known[node.outputs[0]] = result.outputs[0]
    return run_rest(None)


def _part(
    model: Any, nodes: Sequence[graphs.GraphNode], inputs: Sequence[int], outputs: Sequence[int]
) -> Any:
    part, main = copy.copy(model), copy.copy(model.subgraphs[0])
    main.operators = [main.operators[node.index] for node in nodes]
    main.inputs, main.outputs = list(inputs), list(outputs)
    part.subgraphs, part.signatureDefs = [main, *model.subgraphs[1:]], []
    return part


def _blank_unwritten(model: Any, step: Step, result: StepResult) -> StepResult:
    """Past its count, the detection op leaves whatever was in memory. The runtime gives zeros."""
    entry = graphs.entry_points(model)[step.signature]
    outputs = [index for _, index in entry.outputs]
    tensors = {**dict(zip(outputs, result.outputs, strict=True)), **result.observed}
    for node in graphs.nodes_of(model, entry.subgraph):
        if node.op != "CUSTOM:TFLite_Detection_PostProcess" or node.outputs[3] not in tensors:
            continue
        stored = model.subgraphs[entry.subgraph].operators[node.index].customOptions
        options = flexbuffers.Loads(bytes(stored))
        slots_each = 1 if options.get("use_regular_nms") else options["max_classes_per_detection"]
        written = int(to_array(tensors[node.outputs[3]]).item()) * slots_each
        for index in tensors.keys() & node.outputs[:3]:
            tensors[index] = _zero_from(tensors[index], written)
    observed = {index: tensors[index] for index in result.observed}
    return StepResult(tuple(tensors[index] for index in outputs), observed)


def _zero_from(tensor: RawTensor, slot: int) -> RawTensor:
    array = to_array(tensor).copy()
    array[:, slot:] = 0
    return to_raw(array, "float32")
