"""Says what keeps a TensorFlow op from converting, and the way out.

Most such ops do have a builtin form, which takes fewer types, dimensions or layouts.
"""

import re
from collections.abc import Collection, Iterator
from typing import Any

from tftrim.convert.causes import tensorflow_op
from tftrim.tflite.model import indices, op_name, read_model
from tftrim.tflite.schema import enum_values
from tftrim.tflite.types import BY_SCHEMA_CODE

_HINTS = {
    "HashTable": "A table converts if it maps strings to int64, or int64 to strings: look up a "
    "row's number, and gather the value with that.",
    "PyFunc": "Python ops cannot run on a device; write them with TensorFlow's ops.",
    "TensorArray": "Export loops unrolled, or from TensorFlow 2 with fixed shapes.",
    "TensorList": "Loops convert when every input has a fixed shape.",
}
# Ops that convert, though no builtin is called like them.
_CONVERTING_AS_OTHERS = frozenset(
    [
        "All",
        "Any",
        "AvgPool",
        "BiasAdd",
        "Concat",
        "Conv2DBackpropInput",
        "DepthwiseConv2dNative",
        "FusedBatchNorm",
        "MatMul",
        "Max",
        "MaxPool",
        "Min",
        "Prod",
        "RealDiv",
        "Reciprocal",
        "ReverseV2",
        "Softplus",
        "Sigmoid",
        "TopKV2",
    ]
)
_USUAL_TYPES = frozenset({"float32", "int32", "resource", "variant"})
# These are mostly indices and conditions, so they are blamed only for want of another cause.
_INDEX_TYPES = frozenset({"int64", "bool"})
_MOST_DIMENSIONS = 5
_MOST_BROADCAST_DIMENSIONS = 4


def explain_missing(ops: Collection[str], partial: bytes | None) -> list[str]:
    """`partial` is the converted model, with those ops left in it as custom ops."""
    causes = dict.fromkeys(_causes(read_model(partial, "The converted model")) if partial else ())
    hints = [hint for part, hint in _HINTS.items() if any(part in op for op in ops)]
    return [*causes, "Cut them off with --input and --output, or replace them.", *hints]


def _causes(model: Any) -> Iterator[str]:
    for graph in model.subgraphs:
        for node in graph.operators or ():
            op = tensorflow_op(op_name(model.operatorCodes[node.opcodeIndex]))
            if op and _has_builtin_form(op):
                ends = [*indices(node.inputs), *indices(node.outputs)]
                tensors = [graph.tensors[index] for index in ends if index >= 0]
                options = b"" if node.customOptions is None else bytes(node.customOptions)
                if cause := _cause(op, tensors, options):
                    yield f"{op} does not convert {cause}."


def _has_builtin_form(op: str) -> bool:
    stems = {op, re.sub(r"V\d$", "", op)}
    builtins = {name.replace("_", "") for name in enum_values("BuiltinOperator")}
    return any(stem in _CONVERTING_AS_OTHERS or stem.upper() in builtins for stem in stems)


def _cause(op: str, tensors: list[Any], options: bytes) -> str | None:
    types = {BY_SCHEMA_CODE[each.type].name for each in tensors if each.type in BY_SCHEMA_CODE}
    rank = max((len(indices(each.shape)) for each in tensors), default=0)
    if odd := sorted(types - _USUAL_TYPES - _INDEX_TYPES):
        return f"with {' and '.join(odd)}: {_instead_of(odd[0])}"
    if b"NCHW" in options or b"NCDHW" in options:
        return "with channels first (NCHW): export the model with channels last"
    if rank > _MOST_DIMENSIONS or (rank > _MOST_BROADCAST_DIMENSIONS and not types & _INDEX_TYPES):
        return f"at rank {rank}: reshape its tensors to fewer dimensions"
    if "Conv" in op and any(indices(each.shapeSignature)[-1:] == [-1] for each in tensors):
        return "with an open number of channels: fix the input's shape with --input"
    first = BY_SCHEMA_CODE.get(tensors[0].type) if tensors else None
    if first and first.name in _INDEX_TYPES:
        return f"with {first.name}: {_instead_of(first.name)}"
    return None


def _instead_of(element: str) -> str:
    if element.startswith("complex"):
        return "take the magnitude, or the real and imaginary parts, before it"
    if element == "string":
        return "look the strings up as numbers before it"
    return f"cast to {'float32' if 'float' in element else 'int32'} before it"
