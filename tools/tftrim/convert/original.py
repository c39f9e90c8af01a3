"""The original of a converted model, run in full TensorFlow: the reference for checking."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tftrim.convert.causes import summarize
from tftrim.convert.origin import CutChecker, Origin
from tftrim.convert.quiet import quiet
from tftrim.convert.result import ConvertedModel
from tftrim.convert.signature import main_signature
from tftrim.errors import TftrimError
from tftrim.load import Format

Original = Callable[[Sequence[NDArray[Any]]], list[NDArray[Any]]]


def open_original(converted: ConvertedModel) -> Original | None:
    """A function that takes and returns arrays in the order of the .tflite's inputs and outputs.

    A model with variables keeps their state from call to call. The result is None where the
    interpreter is the reference instead: for a bare .tflite, a model that tftrim quantized, and a
    graph with an op that only TensorFlow Lite has.
    """
    source = converted.source
    if source.format is Format.TFLITE or source.quantization is not None:
        return None
    with quiet():
        from tftrim.convert.formats import open_origin  # Imports TensorFlow.

        origin = open_origin(source, CutChecker(source.cut))
        if not origin.runnable:
            return None
    run = in_model_order(origin, converted.content)

    def run_quietly(inputs: Sequence[NDArray[Any]]) -> list[NDArray[Any]]:
        try:
            with quiet():
                return run(inputs)
        except Exception as error:  # TensorFlow and Keras raise every kind.
            raise TftrimError(
                f"{source.path}: TensorFlow cannot run the original: {summarize(error)} "
                "Give inputs that suit it, with --input or in a suite."
            ) from error

    return run_quietly


def in_model_order(origin: Origin, content: bytes) -> Original:
    signature = main_signature(content)

    def run(inputs: Sequence[NDArray[Any]]) -> list[NDArray[Any]]:
        feeds = {port.key: array for port, array in zip(signature.inputs, inputs, strict=True)}
        results = origin.run(signature.name, feeds)
        return [
            np.asarray(results[port.key], dtype=object if port.type == "string" else None)
            for port in signature.outputs
        ]

    return run
