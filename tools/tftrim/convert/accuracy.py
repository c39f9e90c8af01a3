"""Measures what quantization lost, which is apart from whether a runtime is right."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from tftrim.convert.calibration import CalibrationSet, Sample
from tftrim.convert.original import Original
from tftrim.convert.result import Accuracy, OutputLoss
from tftrim.convert.signature import Port, main_signature
from tftrim.tflite.types import BY_NAME

_MOST_SAMPLES = 100
_RANDOM_SAMPLES = 8


def measure_accuracy(
    original: Original, content: bytes, mode: str, calibration: CalibrationSet
) -> Accuracy:
    """Runs both on samples spread over the calibration set, or on seeded random ones."""
    signature = main_signature(content)
    stride = max(1, -(-len(calibration) // _MOST_SAMPLES))
    samples = list(itertools.islice(calibration, 0, None, stride)) or _random_samples(
        signature.inputs
    )
    interpreter = tf.lite.Interpreter(
        model_content=content,
        experimental_op_resolver_type=(
            tf.lite.experimental.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
        ),
    )
    run = interpreter.get_signature_runner(signature.name)
    expected = [original([sample[port.key] for port in signature.inputs]) for sample in samples]
    actual = [run(**sample) for sample in samples]
    losses = tuple(
        _loss(port.key, [each[index] for each in expected], [each[port.key] for each in actual])
        for index, port in enumerate(signature.outputs)
        if port.type != "string"
    )
    return Accuracy(mode, len(samples), bool(calibration), losses)


def _random_samples(inputs: Sequence[Port]) -> list[Sample]:
    generator = np.random.default_rng(0)

    def draw(port: Port) -> NDArray[Any]:
        values = generator.random([abs(size) for size in port.shape])
        if port.type == "string":
            return np.full(values.shape, b"a")
        # Whole numbers may be indices, and 0 and 1 suit any table.
        values = values if port.type.startswith("float") else np.round(values)
        return np.asarray(values, BY_NAME[port.type].numpy)

    return [{port.key: draw(port) for port in inputs} for _ in range(_RANDOM_SAMPLES)]


def _loss(key: str, expected: list[NDArray[Any]], actual: list[NDArray[Any]]) -> OutputLoss:
    if [array.shape for array in expected] != [array.shape for array in actual]:
        return OutputLoss(key, np.inf, np.inf, _largest(_flat(expected)), None)
    errors = _flat(actual) - _flat(expected)
    rms = float(np.sqrt(np.mean(np.abs(errors) ** 2))) if errors.size else 0.0
    agreement = None
    if all(array.ndim in (2, 3) and array.size and array.shape[-1] > 1 for array in expected):
        winners = [_flat([array.argmax(-1) for array in side]) for side in (expected, actual)]
        agreement = float(np.mean(winners[0] == winners[1]))
    return OutputLoss(key, _largest(errors), rms, _largest(_flat(expected)), agreement)


def _flat(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    joined = np.concatenate([array.ravel() for array in arrays])
    return joined.astype(np.promote_types(joined.dtype, np.float64))


def _largest(values: NDArray[Any]) -> float:
    return float(np.abs(values).max(initial=0))
