"""Converts one model, in this process."""

import contextlib
import dataclasses
from typing import Any

import tensorflow as tf

from tftrim.convert.accuracy import measure_accuracy
from tftrim.convert.batch import Outcome
from tftrim.convert.blame import explain_missing
from tftrim.convert.calibration import CalibrationSet
from tftrim.convert.causes import blamed_ops, summarize, unconverted_ops
from tftrim.convert.formats import open_origin
from tftrim.convert.origin import CutChecker, Origin, Route, quoted, shapeless_error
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
    except Exception as error:  # TensorFlow and Keras raise every kind.
        result = _failure(source, error)
    return Outcome(result, checker.unknown)


def _failure(source: ModelSource, error: Exception) -> Failure:
    if isinstance(error, MissingOpsError):
        cause = " ".join([str(error), *explain_missing(error.ops, error.partial), *error.advice])
        return Failure(source, cause, error.ops, error.partial)
    if isinstance(error, TftrimError):
        return Failure(source, str(error))
    return Failure(
        source,
        f"TensorFlow cannot convert it: {summarize(error)} Check the shapes of its inputs, "
        "or cut it shorter with --input and --output.",
    )


def _by_signature(source: ModelSource, origin: Origin, whole: Failure) -> Failure:
    """Says which signatures are to blame, by converting each alone."""
    sentences, sound, missing = [], [], set(whole.missing_ops)
    for name, part in origin.by_signature().items():
        try:
            _as_it_is_or_widened(part)
            sound.append(name)
        except MissingOpsError as error:
            missing.update(error.ops)
            sentences.append(f"Its signature '{name}' needs {', '.join(error.ops)}.")
        except Exception as error:
            cause = _failure(source, error).cause
            ending = "is to blame." if cause == whole.cause else f"fails: {cause}"
            sentences.append(f"Its signature '{name}' {ending}")
    if sound and sentences:
        sentences.append(f"To do without, save it with only {quoted(sound)}.")
    for name in sound:
        if options := origin.selecting(name):
            sentences.append(f"To keep '{name}' alone, add {' '.join(options)}.")
            break
    cause = " ".join([whole.cause, *sentences])
    return dataclasses.replace(whole, cause=cause, missing_ops=tuple(sorted(missing)))


def _as_it_is_or_widened(origin: Origin) -> tuple[Origin, Route, bytes]:
    try:
        return origin, *_first_that_converts(origin)
    except Exception as error:
        wide = None
        with contextlib.suppress(Exception):  # The first error says more.
            wide = origin.widened()
        if wide is None:
            raise error
    wide.notes.append(
        "It computes in float32 where the original has float16 or bfloat16, inputs and outputs "
        "included: its ops do not convert with those types."
    )
    return wide, *_first_that_converts(wide)


def _convert(source: ModelSource, given: Origin) -> ConvertedModel | Failure:
    try:
        origin, route, content = _as_it_is_or_widened(given)
    except Exception as error:
        if isinstance(error, MissingOpsError):
            error.advice = given.advice(error.ops)
        elif given.shapeless:
            raise shapeless_error(given.shapeless) from error
        return _by_signature(source, given, _failure(source, error))
    if origin.shapeless:
        raise shapeless_error(origin.shapeless)
    signature = main_signature(content)
    notes = list(origin.notes)
    if route.single_batch:
        notes.append("Its batch is fixed to 1: the converter cannot keep it resizable.")
    if source.quantization is None:
        return ConvertedModel(source.name, source, content, tuple(notes), None, origin is not given)

    mode = source.quantization.mode
    if mode == "int8" and len(read_model(content, source.name).signatureDefs) > 1:
        raise TftrimError(
            "it has several signatures, and a calibration set feeds only one. Save it with one, "
            "or name that one's outputs with --output."
        )
    samples = CalibrationSet(source.quantization, signature.inputs)
    quantized = _finish(route, _quantizing(route, mode, signature, samples))
    accuracy = None
    try:
        accuracy = measure_accuracy(in_model_order(origin, quantized), quantized, mode, samples)
    except Exception as error:
        notes.append(
            f"Its loss was not measured, as TensorFlow could not run it: {summarize(error)}"
            + ("" if samples else " Give typical inputs with --calibration.")
        )
    return ConvertedModel(
        source.name, source, quantized, tuple(notes), accuracy, origin is not given
    )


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


def _quantizing(route: Route, mode: str, signature: Signature, samples: CalibrationSet) -> Any:
    converter = _converter(route)
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    if mode == "float16":
        converter.target_spec.supported_types = [tf.float16]
    if mode == "int8":
        keys = [port.key for port in signature.inputs]
        converter.representative_dataset = lambda: (
            [sample[key] for key in keys] if route.keys else sample for sample in samples
        )
    return converter


def _finish(route: Route, converter: Any) -> bytes:
    content = bytes(converter.convert())
    if route.keys:
        return sign(content, route.name, *route.keys)
    return fix_batch(content) if route.single_batch else content
