import os
from pathlib import Path

import flatbuffers
import numpy as np
import pytest

from tftrim.build import build_runtime
from tftrim.check import execute
from tftrim.targets import TARGETS
from tftrim.tflite.schema import enum_values, schema

PLUGIN_DIR = Path(__file__).with_name("plugin")


def _tensor(name, element, size, buffer=0):
    tensor = schema().TensorT()
    tensor.name, tensor.shape, tensor.buffer = name, [size], buffer
    tensor.type = enum_values("TensorType")[element.upper()]
    if element == "int8":
        tensor.quantization = schema().QuantizationParametersT()
        tensor.quantization.scale, tensor.quantization.zeroPoint = [1.0], [0]
    return tensor


@pytest.fixture(scope="session")
def tiny_model():
    """Makes the model `y = op(x, weights)`, where x and y have three elements."""

    def make(op="ADD", element="float32", weights=(1, 2, 3), weights_element=None):
        weights_element = weights_element or element
        code, node, graph = schema().OperatorCodeT(), schema().OperatorT(), schema().SubGraphT()
        code.builtinCode = code.deprecatedBuiltinCode = enum_values("BuiltinOperator")[op]
        node.inputs, node.outputs = [0, 1], [2]
        graph.tensors = [
            _tensor("x", element, 3),
            _tensor("weights", weights_element, len(weights), buffer=1),
            _tensor("y", element, 3),
        ]
        graph.inputs, graph.outputs, graph.operators = [0], [2], [node]
        model = schema().ModelT()
        model.version, model.operatorCodes, model.subgraphs = 3, [code], [graph]
        model.buffers = [schema().BufferT(), schema().BufferT()]
        model.buffers[1].data = np.array(weights, weights_element).view(np.uint8)
        builder = flatbuffers.Builder()
        builder.Finish(model.Pack(builder), b"TFL3")
        return bytes(builder.Output())

    return make


@pytest.fixture(scope="session")
def plugin_sources():
    """A registry, and a source that adds itself to it and to which nothing refers."""
    return [PLUGIN_DIR / "registry.c", PLUGIN_DIR / "self_registering.cc"]


@pytest.fixture(scope="session")
def app_build(tmp_path_factory, tiny_model, plugin_sources):
    """One ADD and the plugin, built for every target."""
    out = tmp_path_factory.mktemp("app") / "out"
    build_runtime({"add": tiny_model()}, TARGETS.values(), out, app_sources=plugin_sources)
    return out


@pytest.fixture(params=TARGETS.values(), ids=str)
def target(request):
    return request.param


@pytest.fixture
def runnable_target(target):
    available = execute.availability(target)
    if available.how == "not run":
        assert not (available.can_be_emulated and os.environ.get("CI") == "true"), available.remedy
        pytest.skip(f"not run: {available.remedy}")
    return target
