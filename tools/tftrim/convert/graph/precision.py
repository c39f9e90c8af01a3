"""Makes a graph of mixed precision compute in float32, which is all that most ops convert in."""

from typing import Any

import numpy as np
import tensorflow as tf

from tftrim.convert.graph.nodes import VARIABLE_OPS, Graph

_HALF_CODES = (tf.float16.as_datatype_enum, tf.bfloat16.as_datatype_enum)


def widened(graph: Graph) -> Graph:
    """With float32 wherever it has float16 or bfloat16."""
    graph_def = graph.to_def()
    widen(graph_def)
    return Graph.of(graph_def)


def can_widen(graph: Graph) -> bool:
    """Whether it has such types, and no saved variable or raw bytes that must keep their size."""
    ops = {
        node.op
        for node in graph.with_callees(graph.nodes)
        if any(value.type in _HALF_CODES for value in node.attr.values())
    }
    return bool(ops) and ops.isdisjoint(VARIABLE_OPS | {"Bitcast", "DecodeRaw"})


def widen(message: Any) -> None:
    """Changes any of TensorFlow's protobuf messages in place, at every depth."""
    if message.DESCRIPTOR.name == "TensorProto":
        if message.dtype in _HALF_CODES:
            message.CopyFrom(tf.make_tensor_proto(tf.make_ndarray(message).astype(np.float32)))
        return
    for field, value in message.ListFields():
        if field.enum_type and field.enum_type.name == "DataType":
            if isinstance(value, int):
                setattr(message, field.name, _wide(value))
            else:
                value[:] = [_wide(code) for code in value]
        elif field.message_type:
            for part in _parts(value):
                widen(part)


def _parts(value: Any) -> list[Any]:
    """The messages in a field, which may be one, a list or a map."""
    if hasattr(value, "DESCRIPTOR"):
        return [value]
    items = value.values() if hasattr(value, "values") else value
    return [item for item in items if hasattr(item, "DESCRIPTOR")]


def _wide(code: int) -> int:
    return tf.float32.as_datatype_enum if code in _HALF_CODES else code
