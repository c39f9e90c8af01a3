"""Converts one model, in this process."""

from typing import Any

import tensorflow as tf

from tftrim.convert.accuracy import measure_accuracy
from tftrim.convert.batch import Outcome
from tftrim.convert.calibration import Sample, load_samples
from tftrim.convert.causes import blamed_ops, remedy_for, summarize, unconverted_ops
from tftrim.convert.formats import open_origin
from tftrim.convert.origin import CutChecker, Origin, Route, shapeless_error
from tftrim.convert.original import in_model_order
from tftrim.convert.result import ConvertedModel, Failure, MissingOpsError
from tftrim.convert.signature import Signature, fix_batch, main_signature, sign
from tftrim.errors import TftrimError
from tftrim.load import ModelSource
from tftrim.tflite.model import read_model


def convert_one(source: ModelSource) -> Outcome:
    checker = CutChecker(source.cut)
    result: ConvertedModel | Failure
    try:
        result = _convert(source, open_origin(source, checker))
    except MissingOpsError as error:
        cause = " ".join([str(error), remedy_for(error.ops), *error.advice])
        result = Failure(source, cause, error.ops, error.partial)
    except TftrimError as error:
        result = Failure(source, str(error))
    except Exception as error:  # TensorFlow and Keras raise every kind.
        result = Failure(
            source,
            f"TensorFlow cannot convert it: {summarize(error)} Check the shapes of its inputs, "
            "or cut it shorter with --input and --output.",
        )
    return Outcome(result, checker.unknown)


def _convert(source: ModelSource, origin: Origin) -> ConvertedModel:
    try:
        route, content = _first_that_converts(origin)
    except MissingOpsError as error:
        error.advice = origin.advice(error.ops)
        raise
    except Exception:
        if not origin.shapeless:
            raise
    if origin.shapeless:
        raise shapeless_error(origin.shapeless)
    signature = main_signature(content)
    notes = list(origin.notes)
    if route.single_batch:
        notes.append("Its batch is fixed to 1: the converter cannot keep it resizable.")
    if source.quantization is None:
        return ConvertedModel(source.name, source, content, tuple(notes))

    mode = source.quantization.mode
    if mode == "int8" and len(read_model(content, source.name).signatureDefs) > 1:
        raise TftrimError(
            "it has several signatures, and a calibration set feeds only one. Save it with one, "
            "or name that one's outputs with --output."
        )
    samples = load_samples(source.quantization, signature.inputs)
    quantized = _finish(route, _quantizing(route, mode, signature, samples))
    accuracy = None
    try:
        accuracy = measure_accuracy(in_model_order(origin, quantized), quantized, mode, samples)
    except Exception as error:
        notes.append(
            f"Its loss was not measured, as TensorFlow could not run it: {summarize(error)}"
            + ("" if samples else " Give typical inputs with --calibration.")
        )
    return ConvertedModel(source.name, source, quantized, tuple(notes), accuracy)


def _first_that_converts(origin: Origin) -> tuple[Route, bytes]:
    """Raises the most telling error if there is none: one that names the missing ops."""
    missing: list[MissingOpsError] = []
    refusals: list[tuple[Route, Exception]] = []
    fused: list[tuple[Route, bytes]] = []
    try:
        for route in origin.routes():
            if missing and not route.single_batch:
                continue  # Only fixed shapes can make an op go away.
            if fused and not route.keys:
                continue  # The converter fuses whenever it reads a SavedModel itself.
            try:
                content = _finish(route, _converter(route))
            except TftrimError:
                raise
            except Exception as error:
                refusals.append((route, error))
                continue
            if ops := unconverted_ops(content):
                missing.append(MissingOpsError(sorted(ops), content))
            elif _has_fused_state(content):
                fused.append((route, content))
            else:
                return route, content
    except Exception:
        if not (missing or refusals or fused):
            raise
    if fused:
        origin.notes.append(
            "Its fused LSTM keeps its state from one invoke to the next, and the original does "
            "not. Reset the variable tensors before each invoke."
        )
        return fused[0]
    if missing:
        raise min(missing, key=lambda error: len(error.ops))
    route, refusal = refusals[-1]
    blamed = {op for _, error in refusals for op in blamed_ops(error)}
    if not blamed:
        raise refusal
    raise _with_the_rest(route, blamed)


def _has_fused_state(content: bytes) -> bool:
    """A fused LSTM starts from its last state, so only its first answer is the original's."""
    graphs = read_model(content, "The converted model").subgraphs
    return any(tensor.isVariable for graph in graphs for tensor in graph.tensors or ())


def _with_the_rest(route: Route, blamed: set[str]) -> MissingOpsError:
    """The converter stops at a loop that it cannot lower. Left alone, it goes on to other ops."""
    try:
        converter = _converter(route)
        converter._experimental_lower_tensor_list_ops = False
        content = converter.convert()
    except Exception:
        return MissingOpsError(sorted(blamed))
    return MissingOpsError(sorted(blamed | unconverted_ops(content)), content)


def _converter(route: Route) -> Any:
    converter = route.make_converter()
    # Ops with no builtin form then come through by name, so that all can be reported at once.
    converter.allow_custom_ops = True
    converter._experimental_default_to_single_batch_in_tensor_list_ops = route.single_batch
    return converter


def _quantizing(route: Route, mode: str, signature: Signature, samples: list[Sample]) -> Any:
    converter = _converter(route)
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    if mode == "float16":
        converter.target_spec.supported_types = [tf.float16]
    if mode == "int8":
        by_position = [[sample[port.key] for port in signature.inputs] for sample in samples]
        converter.representative_dataset = lambda: iter(by_position if route.keys else samples)
    return converter


def _finish(route: Route, converter: Any) -> bytes:
    content = bytes(converter.convert())
    if route.keys:
        return sign(content, *route.keys)
    return fix_batch(content) if route.single_batch else content
