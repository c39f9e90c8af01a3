"""The ops that LiteRT's resolvers have, asked by name and version."""

import functools
import importlib.util
import re
import struct
from pathlib import Path
from typing import Any

from testing.litert.isolation import map_surviving_crashes
from tftrim.check.opmodel.builder import empty_model
from tftrim.check.reference.peers import LITERT, create_interpreter
from tftrim.check.suite.spec import Reference
from tftrim.tflite.model import CUSTOM_PREFIX, write_model
from tftrim.tflite.schema import enum_values, schema

_VERSIONS_ASKED = 32
_LONGEST_NAME = 48
_NAME = re.compile(rb"(?<=\0)[A-Za-z][\w.]{2,%d}(?=\0)" % (_LONGEST_NAME - 1))


@functools.cache
def registered_builtins() -> dict[str, int]:
    """Each with its highest version."""
    highest = {}
    for op, code in enum_values("BuiltinOperator").items():
        for version in range(1, _VERSIONS_ASKED) if op != "CUSTOM" else ():
            content = write_model(_model_naming(code, version))
            if any(_is_known(content, kernels) for kernels in LITERT[:2]):
                highest[op] = version
    return highest


def registered_custom_ops() -> set[str]:
    """A resolver cannot list its names, so it is asked for every name in LiteRT's library."""
    package = importlib.util.find_spec("ai_edge_litert")
    assert package is not None and package.origin is not None
    libraries = Path(package.origin).parent.glob("libpywrap_litert_common.*")
    names = {name for library in libraries for name in _NAME.findall(library.read_bytes())}
    blank = b"?" * _LONGEST_NAME
    model = _model_naming(enum_values("BuiltinOperator")["CUSTOM"], 1)
    model.operatorCodes[0].customCode = blank
    model.subgraphs[0].operators = [schema().OperatorT()]
    before, after = write_model(model).split(struct.pack("<I", len(blank)) + blank)

    def is_registered(name: bytes) -> bool:
        string = struct.pack(f"<I{len(blank)}s", len(name), name)
        return _is_known(before + string + after, LITERT.builtin_kernels)

    asked = sorted(names)
    # A kernel may crash on a node that has no options, which shows as well that it is there.
    answers = map_surviving_crashes(is_registered, asked)
    found = (name for name, answer in zip(asked, answers, strict=True) if answer is not False)
    return {CUSTOM_PREFIX + name.decode() for name in found}


def _model_naming(builtin: int, version: int) -> Any:
    """LiteRT looks up every op code of a model, used or not."""
    model, code, graph = empty_model(), schema().OperatorCodeT(), schema().SubGraphT()
    code.builtinCode, code.version = builtin, version
    graph.tensors, graph.inputs, graph.outputs, graph.operators = [], [], [], []
    model.operatorCodes, model.subgraphs = [code], [graph]
    return model


def _is_known(content: bytes, kernels: Reference) -> bool:
    try:
        create_interpreter(content, kernels).AllocateTensors(0)
    except (RuntimeError, ValueError) as error:
        return not re.search("Didn't find op|unresolved custom op|Select TensorFlow op", str(error))
    return True
