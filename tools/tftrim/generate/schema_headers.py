"""The runtime's checked-in headers that restate the schema.

After a LiteRT upgrade, rewrite them with `python -m tftrim.generate.schema_headers`.
"""

from pathlib import Path, PurePosixPath

from tftrim.generate.rendering import render
from tftrim.layout import runtime_dir
from tftrim.select import scan_index
from tftrim.tflite.fields import table_fields
from tftrim.tflite.schema import enum_names, enum_values
from tftrim.tflite.types import BY_C_CODE, BY_SCHEMA_CODE

# Each table comes after those that it holds.
_TABLES = (
    "Buffer",
    "OperatorCode",
    "BlockwiseQuantization",
    "FullyConnectedOptions",
    "QuantizationParameters",
    "Int32Vector",
    "Uint16Vector",
    "Uint8Vector",
    "DimensionMetadata",
    "SparsityParameters",
    "Tensor",
    "Operator",
    "SubGraph",
    "TensorMap",
    "SignatureDef",
    "Metadata",
    "ExternalBufferGroup",
    "ExternalBuffer",
    "Model",
)
_ENUMS = ("QuantizationDetails", "SparseIndexVector")
_HEADERS = (
    "core/schema.h",
    "include/tensorflow/lite/builtin_ops.h",
    "include/tensorflow/lite/schema/schema_generated.h",
)


def builtin_constant(op: str) -> str:
    """`kTfLiteBuiltinConv2d` for `CONV_2D`."""
    return "kTfLiteBuiltin" + "".join(word.capitalize() for word in op.split("_"))


def schema_headers() -> dict[str, str]:
    """Their text, by path within the runtime's folder."""
    ops = enum_names("BuiltinOperator")
    values = {
        "tables": {table: table_fields(table).values() for table in _TABLES},
        "enums": {enum: enum_values(enum) for enum in _ENUMS},
        "ops": [ops[code] for code in range(len(ops))],
        "served": {kernel.op for kernel in scan_index().kernels},
        "tensor_types": enum_values("TensorType"),
        "builtin_constant": builtin_constant,
        "types_by_schema_code": [BY_SCHEMA_CODE[code] for code in sorted(BY_SCHEMA_CODE)],
        "types_by_c_code": [BY_C_CODE[code] for code in sorted(BY_C_CODE)],
    }
    return {path: render(PurePosixPath(path).name, **values) for path in _HEADERS}


def write_schema_headers(runtime: Path) -> None:
    for path, text in schema_headers().items():
        (runtime / path).write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    write_schema_headers(runtime_dir())
