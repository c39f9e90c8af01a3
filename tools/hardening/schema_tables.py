"""Describes the model schema to the fuzzer's mutator, as C++ tables."""

import re

from tftrim.tflite.fields import Field, table_fields
from tftrim.tflite.schema import enum_names

_UNIONS = {
    "array_indices": "SparseIndexVector",
    "array_segments": "SparseIndexVector",
    "builtin_options": "BuiltinOptions",
    "builtin_options2": "BuiltinOptions2",
    "details": "QuantizationDetails",
}


def schema_tables() -> str:
    """The text of `schema_tables.inc`: see native/model_tree.h."""
    tables, lines, spans = ["Model"], [], []
    for table in tables:
        rows = []
        for field in sorted(table_fields(table).values(), key=lambda field: field.slot):
            members, types = _members(field), "{}"
            tables += [member for member in members if member not in tables]
            if members:
                types = f"k{table}_{field.name}"
                numbers = ", ".join(str(tables.index(member)) for member in members)
                lines.append(f"constexpr int {types}[] = {{{numbers}}};")
            is_float = str(field.type == "float").lower()
            kind = f"Kind::k{field.kind.capitalize()}"
            rows.append(
                f'{{"{field.name}", {field.slot}, {kind}, {_width(field)}, {is_float}, {types}}}'
            )
        if rows:
            lines.append(f"constexpr FieldInfo k{table}[] = {{{', '.join(rows)}}};")
        spans.append(f"k{table}" if rows else "{}")
    lines.append(f"constexpr std::span<const FieldInfo> kSchema[] = {{{', '.join(spans)}}};")
    return "\n".join(lines) + "\n"


def _members(field: Field) -> list[str]:
    if field.kind == "union":
        names = enum_names(_UNIONS[field.name])
        return [names[value] for value in range(1, len(names))]
    return [field.type] if field.kind in ("table", "tables") else []


def _width(field: Field) -> int:
    if bits := re.fullmatch(r"u?int(\d+)_t", field.type):
        return int(bits[1]) // 8
    return {"float": 4, "double": 8}.get(field.type, 1)
