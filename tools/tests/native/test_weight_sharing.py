"""Layers that read the same weights hold one packed copy, as a model's signatures often do."""

import ctypes
from ctypes import c_char_p, c_size_t, c_void_p
from pathlib import Path

import pytest

from tftrim.build import build_runtime
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.spec import OpCase
from tftrim.targets import host_target

SIDE, LAYERS = 1024, 4
WEIGHTS = {
    "float32": {},
    "int8": {"type": "int8"},
    "int4": {"type": "int4", "quant": {"block": 32}},
}


class Heap(ctypes.Structure):
    """glibc's `struct mallinfo2`."""

    _fields_ = (
        ("before", c_size_t * 4),
        ("mapped", c_size_t),
        ("between", c_size_t * 2),
        ("in_use", c_size_t),
        ("after", c_size_t * 2),
    )


def heap_bytes():
    read = ctypes.CDLL(None).mallinfo2
    read.restype = Heap
    return read().mapped + read().in_use


def stack(kind, weight_names):
    weights = {"shape": [SIDE, SIDE], "const": True, **WEIGHTS[kind]}
    nodes = [
        {"op": "FULLY_CONNECTED", "inputs": [f"x{n}", name, None], "outputs": [f"x{n + 1}"]}
        for n, name in enumerate(weight_names)
    ]
    tensors = {"x0": {"shape": [8, SIDE]}, **dict.fromkeys(weight_names, weights)}
    graph = {"tensors": tensors, "nodes": nodes, "outputs": [f"x{len(nodes)}"]}
    case = OpCase(name="stack", op="FULLY_CONNECTED", graphs={"main": graph})
    return build_op_case(case, "stack", Path())[0]


def bytes_held(library, content):
    def create(name, *arguments):
        function = getattr(library, name)
        function.restype = c_void_p
        return c_void_p(function(*arguments))

    model = create("TfLiteModelCreate", c_char_p(content), c_size_t(len(content)))
    before = heap_bytes()
    interpreter = create("TfLiteInterpreterCreate", model, None)
    assert library.TfLiteInterpreterAllocateTensors(interpreter) == 0
    assert library.TfLiteInterpreterInvoke(interpreter) == 0
    held = heap_bytes() - before
    library.TfLiteInterpreterDelete(interpreter)
    return held


@pytest.mark.parametrize("kind", WEIGHTS)
def test_the_same_weights_are_packed_once(kind, tmp_path):
    shared, apart = stack(kind, ["w"] * LAYERS), stack(kind, [f"w{n}" for n in range(LAYERS)])
    host = host_target()
    build_runtime({"shared": shared}, [host], tmp_path)
    library = ctypes.CDLL(str(tmp_path / host.name / host.shared_library))
    assert bytes_held(library, shared) < bytes_held(library, apart) / 2
