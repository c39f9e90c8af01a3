"""Each schema table's fields: their slots, types and defaults.

The package has no .fbs file, so these are read from the accessors in its generated Python.
"""

import functools
import re
from dataclasses import dataclass
from typing import Literal

from tftrim.tflite.schema import schema_path

FieldKind = Literal["scalar", "scalars", "string", "table", "tables", "union"]


@dataclass(frozen=True)
class Field:
    name: str
    """In snake case, as the .fbs file has it."""
    slot: int
    """The byte offset of its entry in the table's vtable."""
    kind: FieldKind
    type: str
    """A C type for scalars, a table's name for tables."""
    default: str
    """A C literal."""


_ACCESSOR = re.compile(
    r"    def (?P<name>\w+)\(self(?P<indexed>, j)?\):\n"
    r".*self\._tab\.Offset\((?P<slot>\d+)\).*\n"
    r"(?P<body>(?:        .*\n)*)"
    r"        return (?P<default>.*)\n"
)
_VECTOR_HELPER = re.compile(r".+(AsNumpy|Length|IsNone)")
_FLOAT_TYPES = {"Bool": "bool", "Float32": "float", "Float64": "double"}


@functools.cache
def _class_bodies() -> dict[str, str]:
    parts = re.split(r"^class (\w+)\(object\):\n", schema_path().read_text("utf-8"), flags=re.M)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def table_fields(table: str) -> dict[str, Field]:
    accessors = _ACCESSOR.finditer(_class_bodies()[table])
    fields = (_field(found) for found in accessors if not _VECTOR_HELPER.fullmatch(found["name"]))
    return {field.name: field for field in fields}


def _field(accessor: re.Match[str]) -> Field:
    name = re.sub(r"(?<=.)([A-Z])", r"_\1", accessor["name"]).lower()
    slot, body, indexed = int(accessor["slot"]), accessor["body"], accessor["indexed"]
    if scalar := re.search(r"Get\(flatbuffers\.number_types\.(\w+)Flags", body):
        c_type = _FLOAT_TYPES.get(scalar[1], f"{scalar[1].lower()}_t")
        kind: FieldKind = "scalars" if indexed else "scalar"
        return Field(name, slot, kind, c_type, accessor["default"].lower())
    if table := re.search(r"obj = (\w+)\(\)", body):
        return Field(name, slot, "tables" if indexed else "table", table[1], "")
    return Field(name, slot, "union" if "Union(" in body else "string", "", "")
