"""LiteRT's interpreter as its users get it, which hands what it can to XNNPACK."""

import importlib
from typing import Any

import numpy as np

from tftrim.bench.runtime import Call, Input
from tftrim.check.arrays import to_array


class LiteRtEngine:
    def get_ready(self, call: Call) -> None:
        self._module = importlib.import_module("ai_edge_litert.interpreter")
        self._subgraph = call.subgraph
        self._inputs = [(given, _as_array(given)) for given in call.inputs]

    def load(self, content: bytes, threads: int) -> None:
        self._interpreter = self._module.Interpreter(model_content=content, num_threads=threads)
        # LiteRT's own signature runner copies every input and output at each call, and ours are
        # not copied. These are the calls that it makes.
        self._binding = binding = self._interpreter._interpreter
        for given, array in self._inputs:
            if given.is_resized:
                shape = np.array(array.shape, np.int32)
                binding.ResizeInputTensor(given.index, shape, False, self._subgraph)
        binding.AllocateTensors(self._subgraph)
        for given, array in self._inputs:
            binding.SetTensor(given.index, array, self._subgraph)

    def invoke(self) -> None:
        self._binding.Invoke(self._subgraph)


def _as_array(given: Input) -> Any:
    array = to_array(given.tensor)
    # The binding takes a scalar's memory as its text, so that must not be a pointer.
    return np.array(array.item()) if array.dtype == object and not array.shape else array
