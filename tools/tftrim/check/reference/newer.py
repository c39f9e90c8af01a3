"""What LiteRT's format has and TensorFlow's lacks: TensorFlow would pass over it and go wrong."""

from typing import Any

from tftrim.check import graphs
from tftrim.tflite.schema import schema

# For a negative index TensorFlow reads or writes outside the tensor.
_MENDED_IN_LITERT = ("STABLEHLO_GATHER", "STABLEHLO_SCATTER")


def is_newer_than_tensorflow(model: Any) -> bool:
    if any(node.op in _MENDED_IN_LITERT for node in graphs.all_nodes(model)):
        return True
    tensors = (tensor for subgraph in model.subgraphs for tensor in subgraph.tensors or ())
    specs = (getattr(node.options, "quantSpec", None) for node in graphs.all_nodes(model))
    return any(map(_is_newer, tensors)) or any(spec is not None and len(spec) for spec in specs)


def _is_newer(tensor: Any) -> bool:
    details = tensor.quantization.details if tensor.quantization else None
    return (
        graphs.type_of(tensor).startswith("float8")
        or isinstance(details, schema().MultiAxisQuantizationT)
        or getattr(details, "blockShape", None) is not None
    )
