"""LiteRT's interpreter as its users get it, which hands what it can to XNNPACK."""

import importlib
import importlib.metadata
from collections.abc import Sequence
from typing import Any

import numpy as np

from tftrim.bench.runtime import Input
from tftrim.check.arrays import to_array

PACKAGE = "ai-edge-litert"


def installed_version() -> str | None:
    try:
        return importlib.metadata.version(PACKAGE)
    except importlib.metadata.PackageNotFoundError:
        return None


class LiteRtEngine:
    def get_ready(self, inputs: Sequence[Input]) -> None:
        self._module = importlib.import_module("ai_edge_litert.interpreter")
        self._inputs = [(given, _as_array(given)) for given in inputs]

    def load(self, content: bytes, threads: int) -> None:
        self._interpreter = self._module.Interpreter(model_content=content, num_threads=threads)
        for given, array in self._inputs:
            if given.is_resized:
                self._interpreter.resize_tensor_input(given.index, array.shape)
        self._interpreter.allocate_tensors()
        for given, array in self._inputs:
            self._interpreter.set_tensor(given.index, array)

    def invoke(self) -> None:
        self._interpreter.invoke()


def _as_array(given: Input) -> Any:
    array = to_array(given.tensor)
    # The binding takes a scalar's memory as its text, so that must not be a pointer.
    return np.array(array.item()) if array.dtype == object and not array.shape else array
