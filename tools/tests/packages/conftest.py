import shutil
from pathlib import Path

import flatbuffers
import numpy as np
import pytest

from tftrim.build import build_runtime
from tftrim.options import BuildOptions
from tftrim.targets import resolve_targets
from tftrim.tflite.schema import enum_values, schema


@pytest.fixture(scope="session")
def scalar_model():
    """Makes the model `y = op(x, 3)`."""

    def make(op):
        code, node, graph = schema().OperatorCodeT(), schema().OperatorT(), schema().SubGraphT()
        code.builtinCode = code.deprecatedBuiltinCode = enum_values("BuiltinOperator")[op]
        node.inputs, node.outputs = [0, 1], [2]
        graph.tensors = [schema().TensorT(shape=[1], buffer=buffer) for buffer in (0, 1, 0)]
        graph.inputs, graph.outputs, graph.operators = [0], [2], [node]
        buffers = [schema().BufferT(), schema().BufferT(data=np.float32([3]).view(np.uint8))]
        model = schema().ModelT(version=3, operatorCodes=[code], subgraphs=[graph], buffers=buffers)
        builder = flatbuffers.Builder()
        builder.Finish(model.Pack(builder), b"TFL3")
        return bytes(builder.Output())

    return make


@pytest.fixture(scope="session")
def build_add(scalar_model):
    def build(out, targets, **options):
        models = {"add": scalar_model("ADD")}
        build_runtime(models, resolve_targets([targets]), out, options=BuildOptions(**options))
        return out

    return build


@pytest.fixture(scope="session")
def packaged(tmp_path_factory, build_add):
    return build_add(tmp_path_factory.mktemp("packaged"), "android,ios,host")


@pytest.fixture(scope="session")
def client(tmp_path_factory, scalar_model):
    """Writes an app's source whose `int name(void)` gives `op(10, 3)` by the usual C API."""
    folder = tmp_path_factory.mktemp("clients")
    template = Path(__file__).with_name("client.c.in").read_text()

    def write(name, op, header='"tensorflow/lite/c/c_api.h"'):
        model = ", ".join(map(str, scalar_model(op)))
        text = template.replace("@NAME@", name).replace("@MODEL@", model)
        (folder / f"{name}.c").write_text(text.replace("@HEADER@", header))
        return folder / f"{name}.c"

    return write


@pytest.fixture(scope="session")
def tool():
    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        return found or pytest.skip(f"not run: {names[0]} is not installed")

    return find
