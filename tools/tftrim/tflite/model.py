"""Reads and writes .tflite models as the schema's object trees."""

import struct
from typing import Any

import flatbuffers

from tftrim.errors import TftrimError
from tftrim.tflite.schema import enum_names, schema

FILE_IDENTIFIER = b"TFL3"
CUSTOM_PREFIX = "CUSTOM:"


def read_model(content: bytes, label: str) -> Any:
    """Returns a `ModelT`. `label` names the model in errors."""
    if content[4:8] != FILE_IDENTIFIER:
        raise TftrimError(f"{label} is not a TensorFlow Lite model: it lacks the TFL3 marker.")
    try:
        model = schema().ModelT.InitFromPackedBuf(content, 0)
    except (struct.error, ArithmeticError, IndexError, TypeError, ValueError) as error:
        raise TftrimError(
            f"{label} is damaged or cut short. Export or download it again."
        ) from error
    if not model.subgraphs:
        raise TftrimError(f"{label} holds no graph. Export or download it again.")
    return model


def write_model(model: Any) -> bytes:
    builder = flatbuffers.Builder(1024)
    builder.Finish(model.Pack(builder), file_identifier=FILE_IDENTIFIER)
    return bytes(builder.Output())


def empty_graph() -> Any:
    graph = schema().SubGraphT()
    graph.tensors, graph.inputs, graph.outputs, graph.operators = [], [], [], []
    return graph


def builtin_code(operator_code: Any) -> int:
    # Old files set only the deprecated field, and some new ones only the other.
    return int(max(operator_code.builtinCode, operator_code.deprecatedBuiltinCode))


def op_name(operator_code: Any) -> str:
    """`CONV_2D`, or `CUSTOM:Mfcc`."""
    code = builtin_code(operator_code)
    name = enum_names("BuiltinOperator").get(code, f"BUILTIN_{code}")
    if name != "CUSTOM":
        return name
    return CUSTOM_PREFIX + bytes(operator_code.customCode or b"").decode(errors="replace")


def indices(vector: Any) -> list[int]:
    """A vector field that may be absent."""
    return [] if vector is None else [int(index) for index in vector]
