"""A node that TensorFlow has no reference kernel for must not change how the others round."""

from pathlib import Path

import numpy as np
import pytest

from tftrim.check.arrays import to_array
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.reference.interpreter import run
from tftrim.check.reference.mending import run_on_first_able
from tftrim.check.suite.spec import OpCase
from tftrim.check.worker import NoAnswerError
from tftrim.tflite.model import read_model

TENSORS = {"x": {"type": "int8", "shape": [1, 40, 40, 8]}}
STATE = [
    {"op": "VAR_HANDLE", "outputs": [{"name": "handle", "type": "resource"}]},
    {
        "op": "ASSIGN_VARIABLE",
        "inputs": ["handle", {"values": [1.0], "const": True}],
        "outputs": [],
    },
]


def conv(source, result, seed):
    values = np.random.default_rng(seed).integers(-127, 128, 64).tolist()
    weights = {"type": "int8", "shape": [8, 1, 1, 8], "values": values, "const": True}
    bias = {"type": "int32", "shape": [8], "values": values[:8], "const": True}
    return {"op": "CONV_2D", "inputs": [source, weights, bias], "outputs": [result]}


def tile_once(source, result):
    once = {"values": [1, 1, 1, 1], "const": True}
    return {"op": "TILE", "op_version": 3, "inputs": [source, once], "outputs": [result]}


def model_of(nodes):
    graph = {"tensors": TENSORS, "nodes": nodes, "outputs": ["y"]}
    content, steps = build_op_case(
        OpCase(name="n", op="CONV_2D", graphs={"main": graph}), "", Path()
    )
    return read_model(content, "model"), steps


@pytest.mark.parametrize("state", [[], STATE], ids=["stateless", "with_a_variable"])
def test_a_copy_between_convolutions_changes_nothing(state):
    copies = [tile_once("a", "b"), conv("b", "c", 2), tile_once("c", "y")]
    model, steps = model_of([*state, conv("x", "a", 1), *copies])
    with pytest.raises(NoAnswerError, match="TILE"):
        run(model, steps, "reference_kernels")
    used, results = run_on_first_able(model, steps)

    graph = model.subgraphs[0]
    first, to_b, second, to_y = graph.operators[-4:]
    second.inputs, graph.outputs = [first.outputs[0], *second.inputs[1:]], second.outputs
    graph.operators = [first, second]
    model.operatorCodes[to_b.opcodeIndex] = model.operatorCodes[first.opcodeIndex]
    assert (used, to_b.opcodeIndex) == ("reference_kernels", to_y.opcodeIndex)
    assert results == run(model, steps, "reference_kernels")
    assert len(np.unique(to_array(results[0].outputs[0]))) > 50
    assert results != run(model, steps, "builtin_kernels")
