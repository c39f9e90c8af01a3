"""A build of ours, through its C API."""

import ctypes
import statistics
import time
from ctypes import c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from tftrim.bench.runtime import Call, CannotRunError, Trace

# Each function's result, then its arguments.
_API: dict[str, tuple[Any, ...]] = {
    "TfLiteModelCreate": (c_void_p, c_char_p, c_size_t),
    "TfLiteInterpreterOptionsCreate": (c_void_p,),
    "TfLiteInterpreterOptionsSetNumThreads": (None, c_void_p, c_int),
    "TftrimInterpreterOptionsLimitCpuFeatures": (None, c_void_p, c_uint32),
    "TfLiteInterpreterCreate": (c_void_p, c_void_p, c_void_p),
    "TfLiteInterpreterResizeInputTensor": (c_int, c_void_p, c_int, c_void_p, c_int),
    "TfLiteInterpreterAllocateTensors": (c_int, c_void_p),
    "TfLiteInterpreterGetTensor": (c_void_p, c_void_p, c_int),
    "TfLiteInterpreterInvoke": (c_int, c_void_p),
    "TfLiteInterpreterGetInputTensor": (c_void_p, c_void_p, c_int),
    "TfLiteInterpreterGetSignatureRunner": (c_void_p, c_void_p, c_char_p),
    "TfLiteSignatureRunnerResizeInputTensor": (c_int, c_void_p, c_char_p, c_void_p, c_int),
    "TfLiteSignatureRunnerAllocateTensors": (c_int, c_void_p),
    "TfLiteSignatureRunnerGetInputTensor": (c_void_p, c_void_p, c_char_p),
    "TfLiteSignatureRunnerInvoke": (c_int, c_void_p),
    "TfLiteTensorCopyFromBuffer": (c_int, c_void_p, c_char_p, c_size_t),
    "TfLiteTensorNumDims": (c_int, c_void_p),
    "TfLiteTensorDim": (c_int, c_void_p, c_int),
}
_PROFILER_API: dict[str, tuple[Any, ...]] = {
    "TftrimProfilerTicks": (c_uint64,),
    "TftrimProfilerListen": (None, c_void_p),
    "TftrimProfilerInvoke": (c_int, c_void_p, c_void_p),
    "TftrimProfilerPeak": (c_double, c_uint32, c_int),
}
_FEWEST_TRACES, _MOST_TRACES = 3, 2000
_PEAK_TRIES = 50


def functions_called(is_profiled: bool) -> dict[str, tuple[Any, ...]]:
    return _API | (_PROFILER_API if is_profiled else {})


class BuiltEngine:
    def __init__(self, library: Path, cpu_features: int, *, is_profiled: bool = False) -> None:
        self._path, self._features, self._is_profiled = library, cpu_features, is_profiled

    def get_ready(self, call: Call) -> None:
        self._api = ctypes.CDLL(str(self._path))
        for name, (result, *arguments) in functions_called(self._is_profiled).items():
            function = getattr(self._api, name)
            function.restype, function.argtypes = result, arguments
        self._signature = call.signature
        # The two ways to run a model have the same functions, but for how an input is named.
        by_position = call.signature is None
        family = "TfLiteInterpreter" if by_position else "TfLiteSignatureRunner"
        self._resize, self._allocate, self._input, self._invoke = (
            getattr(self._api, family + name)
            for name in ("ResizeInputTensor", "AllocateTensors", "GetInputTensor", "Invoke")
        )
        self._inputs = [
            (
                position if by_position else given.name.encode(),
                given,
                (c_int * len(given.tensor.shape))(*given.tensor.shape),
            )
            for position, given in enumerate(call.inputs)
        ]

    def load(self, content: bytes, threads: int) -> None:
        api = self._api
        self._content = content  # The model borrows it.
        model = api.TfLiteModelCreate(content, len(content))
        _require(model)
        options = api.TfLiteInterpreterOptionsCreate()
        api.TfLiteInterpreterOptionsSetNumThreads(options, threads)
        api.TftrimInterpreterOptionsLimitCpuFeatures(options, self._features)
        if self._is_profiled:
            api.TftrimProfilerListen(options)
        self._interpreter = self._graph = api.TfLiteInterpreterCreate(model, options)
        _require(self._interpreter)
        if self._signature is not None:
            key = self._signature.encode()
            self._graph = api.TfLiteInterpreterGetSignatureRunner(self._interpreter, key)
            _require(self._graph)
        for port, given, dims in self._inputs:
            if given.is_resized:
                _require(self._resize(self._graph, port, dims, len(dims)) == 0)
        _require(self._allocate(self._graph) == 0)
        for port, given, _ in self._inputs:
            tensor, data = self._input(self._graph, port), given.tensor.data
            _require(tensor and api.TfLiteTensorCopyFromBuffer(tensor, data, len(data)) == 0)

    def invoke(self) -> None:
        _require(self._invoke(self._graph) == 0)

    def trace(self, seconds: float, nodes: int, tensors: int) -> Trace:
        api = self._api
        began, first_tick = time.perf_counter(), api.TftrimProfilerTicks()
        runs: list[Any] = []
        while len(runs) < _FEWEST_TRACES or (
            time.perf_counter() < began + seconds and len(runs) < _MOST_TRACES
        ):
            runs.append((c_uint64 * nodes)())
            _require(api.TftrimProfilerInvoke(self._interpreter, runs[-1]) == 0)
        float_peak, integer_peak = (
            max(api.TftrimProfilerPeak(self._features, is_integer) for _ in range(_PEAK_TRIES))
            for is_integer in (False, True)
        )
        ticks_a_second = (api.TftrimProfilerTicks() - first_tick) / (time.perf_counter() - began)
        medians = map(statistics.median, zip(*runs, strict=True))
        return Trace(
            {node: ticks / ticks_a_second for node, ticks in enumerate(medians) if ticks},
            {index: self._shape(index) for index in range(tensors)},
            float_peak * ticks_a_second,
            integer_peak * ticks_a_second,
        )

    def _shape(self, index: int) -> tuple[int, ...]:
        api = self._api
        tensor = api.TfLiteInterpreterGetTensor(self._interpreter, index)
        return tuple(
            api.TfLiteTensorDim(tensor, at) for at in range(api.TfLiteTensorNumDims(tensor))
        )


def _require(succeeded: object) -> None:
    if not succeeded:
        raise CannotRunError  # The runtime has written why to the standard error stream.
